"""The state graph: `survey` charts it, `layers` or `grid` draws it, `svg`, `dot` or `node_link` saves it."""
