"""An essay's own paragraphs against the shifts of subject found in it."""
