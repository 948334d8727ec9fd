"""The people who take part in a talk that has no speakers' labels, by how they are addressed."""

import re

from subtopic.document import Span
from subtopic.text.characters import HAN, lazy_pattern

# A match is one letter long, so that "Thanks Ann" is tried at both words.
_NAME = re.compile(
    r"[A-Z](?<= (?=([A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20})?)(?:[.,!?]| and | from )).)"
)
_GREETING = re.compile(
    r"\b(?:(?:[Tt]hanks|[Tt]hank you(?: very much| so much)?|[Hh]i|[Hh]ello|[Hh]ey|[Ww]elcome"
    r"|[Bb]ye|[Gg]o ahead|[Oo]ver to you),? |[Mm]y name is |[Mm]y name['’]s |I['’]m )\Z"
)
_LONGEST_GREETING = len("thank you very much, ")
_HONORIFIC = "总|總|老师|老師|主任|校长|校長|院长|院長|博士|教授|同学|同學|先生|女士"
_INVITED = lazy_pattern(
    rf"(?:请|請|谢谢|謝謝|感[谢謝]|欢迎|歡迎)(?![各大我你问問这這])([{HAN}]{{1,3}}?)({_HONORIFIC})"
)


def addressed(text: str) -> list[Span]:
    """Find each mention of those who are greeted, thanked or called on, or who name themselves."""
    names = {
        word
        for name in _NAME.finditer(text)
        if _GREETING.search(text, max(name.start() - _LONGEST_GREETING, 0), name.start())
        for word in name[1].split()
    }
    # "Thanks, Chair" names nobody, where the text also speaks of a chair.
    words = set(re.findall(r"\b[a-z]+\b", text)) if names else set()
    choices = [rf"\b{name}\b" for name in sorted(names) if name.lower() not in words]
    for name, honorific in sorted(set(() if text.isascii() else _INVITED.findall(text))):
        choices.append(f"{name}(?:{honorific})" + "?" * (len(name) > 1))
    return [match.span() for match in re.finditer("|".join(choices), text)] if choices else []
