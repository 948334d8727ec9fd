"""Text into units and keywords, with exact offsets."""
