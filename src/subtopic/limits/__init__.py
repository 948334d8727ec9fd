"""Limits on a segment: its size, its duration, and what stays together in it."""
