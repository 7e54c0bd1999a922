"""What is legal, and why not: rivers, jugs, their files and the built-ins."""
