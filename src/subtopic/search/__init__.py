"""The one search for all methods. It sees scores, never words."""
