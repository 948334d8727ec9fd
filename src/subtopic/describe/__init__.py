"""What is said of a segment: its keywords, its key sentence and its place in the source."""
