"""The state graph: `chart` finds it, `layers` or `grid` draws it, and `formats` writes the file."""
