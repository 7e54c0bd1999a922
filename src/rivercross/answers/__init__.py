"""From text to moves, and from moves to a verdict."""
