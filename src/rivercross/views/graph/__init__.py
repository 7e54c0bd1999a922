"""The state graph: `chart` finds it, `layers` and `grid` draw it, `svg`, `dot` and `node_link` write it."""
