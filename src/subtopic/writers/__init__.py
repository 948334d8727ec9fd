"""Results into output, one format a file."""
