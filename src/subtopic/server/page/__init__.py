"""The page at /, and what a worker does for it. Its routes are private to it.

The server keeps nothing between requests. `segments` suggests cuts and returns them as saved
results. The browser sends those back to `corrections` with a person's cuts and titles, so a
correction reads no file again and asks no language model.
"""
