"""One function over many items: in this process, in several, or on a Dask cluster.

An item may be a `Share`, which stands for the documents in a part of the input. Whoever does the
work reads them, and the function sees only the documents.
"""

from subtopic.parallel.mapping import map_reduce, ordered_map

__all__ = ["map_reduce", "ordered_map"]
