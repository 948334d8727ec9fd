"""What the default method measures in a document."""
