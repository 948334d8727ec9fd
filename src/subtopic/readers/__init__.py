"""Files into Documents.

Each format has a module whose `read(source)` yields Documents, and an InputError in place of a
record that is bad, so that the records after it are still read.
"""

from subtopic.readers.folders import find_files
from subtopic.readers.options import ReadOptions
from subtopic.readers.reading import json_objects, read, read_bytes, read_file

__all__ = ["ReadOptions", "find_files", "json_objects", "read", "read_bytes", "read_file"]
