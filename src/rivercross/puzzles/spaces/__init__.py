"""Puzzles made ready for a search: plainly, or in a quicker form that is tested against the plain one."""
