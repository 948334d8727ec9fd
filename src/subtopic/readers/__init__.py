"""Files into Documents.

Each format has a module whose `read(source)` yields Documents, and an InputError in place of a
record that is bad, so that the records after it are still read.
"""

from subtopic.readers.folders import find_files
from subtopic.readers.formats import FORMATS
from subtopic.readers.reading import json_lines, read, read_bytes

__all__ = ["FORMATS", "find_files", "json_lines", "read", "read_bytes"]
