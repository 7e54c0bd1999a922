"""One HTML file to play a puzzle in. Python exports every move and refusal; the script only looks them up."""
