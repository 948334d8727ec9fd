"""Segmenting over HTTP, and a page to try it on. Needs the `server` extra."""
