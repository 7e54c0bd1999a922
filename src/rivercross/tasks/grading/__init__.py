"""Judging a file of answers, row by row."""
