"""Work on many puzzles at once: generate, reward, sweep and grade."""
