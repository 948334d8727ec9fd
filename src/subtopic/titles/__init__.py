"""A heading for each segment.

`tagged` marks the words, `terms` and `phrases` weigh them, `wording` and `composing` make the
title, and `titling` puts the author's heading or a language model's first.
"""

from subtopic.titles.titling import find_titles

__all__ = ["find_titles"]
