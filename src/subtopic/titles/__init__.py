"""A heading for each segment.

`tagged` marks the words, `grammar` finds the phrases, and the kernels weigh and word them.
`composing` makes the title, and `titling` puts the author's heading or a language model's first.
"""

from subtopic.titles.titling import find_titles

__all__ = ["find_titles"]
