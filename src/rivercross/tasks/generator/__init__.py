"""Inventing puzzles, each with its question and its key."""
