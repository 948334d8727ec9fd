"""Score predicted boundaries against known ones."""
