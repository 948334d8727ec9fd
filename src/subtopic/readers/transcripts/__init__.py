"""Timed speech. Each source is mapped onto the model in `captions`, which makes the Document."""
