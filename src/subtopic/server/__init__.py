"""Segmenting over HTTP, and a page to try it on. Needs the `server` extra."""

from subtopic.server.running import serve

__all__ = ["serve"]
