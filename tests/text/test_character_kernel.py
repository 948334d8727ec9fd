import random
import re

import pytest

from subtopic.text import character_kernel
from subtopic.text.characters import NEWLINES, TERMINATORS


@pytest.mark.parametrize("compiled", [True, False])
def test_finds_what_regular_expressions_do(compiled, uncompiled):
    kernel = character_kernel if compiled else uncompiled(character_kernel)
    stops = kernel.CharacterSet(TERMINATORS.__contains__)
    rng = random.Random(0)
    for _ in range(500):
        text = "".join(
            rng.choices(f"aé \t\x1c\xa0\u3000.。我𠮷\ud800{NEWLINES}", k=rng.randrange(12))
        )
        lines = re.finditer(rf"\S(?:[^{NEWLINES}]*\S)?", text)
        assert kernel.line_edges(text) == [edge for line in lines for edge in line.span()]
        start, end = sorted(rng.randint(0, len(text)) for _ in range(2))
        stop = re.compile(rf"[{TERMINATORS}]|\Z").search(text, start, end)
        assert stops.find(text, start, end) == stop.start()
        assert stops.count(text) == len(re.findall(f"[{TERMINATORS}]", text))
