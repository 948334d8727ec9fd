"""Seeded properties that hold for any text."""

import random
from itertools import pairwise

import numpy as np
import pytest
from analyses import analysis_of, pieces, random_text

from subtopic.document import Cue, Document, Heading, Layout
from subtopic.text import UNITS


def random_document(rng):
    text = random_text(rng)

    def places():
        return sorted(rng.randint(0, len(text)) for _ in range(rng.randint(2, 8)))

    match rng.randrange(6):
        case 0:
            sentences = [random_text(rng) if rng.random() < 0.8 else "" for _ in range(4)]
            words = [sentence.split()[:3] for sentence in sentences]
            return Document.from_sentences(sentences, words=rng.choice([None, words]))
        case 1:
            return Document(text, units=list(pairwise(places())))
        case 2:
            headings = [Heading(*span, 1, "") for span in pairwise(places())][::2]
            return Document(text, layout=Layout(places(), headings, list(pairwise(places()))[::2]))
        case 3:
            return Document(text, layout=Layout((), cues=[Cue(at, 0, 1) for at in places()]))
    return Document(text)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_units_tile_any_text_and_fit(seed):
    rng = random.Random(seed)
    for _ in range(40):
        document, limit = random_document(rng), rng.choice([None, None, 1, 7, 50])
        analysis = analysis_of(
            document,
            unit=rng.choice(UNITS),
            lang=rng.choice([None, None, "zh", "ja", "de", "th", "sw"]),
            fits=limit and (lambda piece, limit=limit: len(piece) <= limit),
        )
        words, sizes = analysis.words, np.diff(analysis.offsets)
        assert analysis.offsets[0] == 0 and analysis.offsets[-1] == len(document.text)
        assert (sizes >= (0 if document.units else 1)).all()
        assert limit is None or (sizes <= limit).all()
        assert len(words) == len(analysis.opens_paragraph) == len(analysis.heading_levels)
        assert len(words) == len(analysis) == len(words.keyword_starts) - 1
        assert len(words.spellings) == len(words.keywords) == words.keyword_starts[-1]
        assert set(words.keywords.tolist()) == set(range(len(words.terms)))
        assert all(words.forms) and all(words.terms)
        assert "".join("".join(analysis.unit_texts()).split()) == "".join(document.text.split())


@pytest.mark.parametrize("seed", range(10))
def test_whitespace_belongs_to_the_unit_before_and_line_endings_do_not_matter(seed):
    rng = random.Random(seed)
    for _ in range(40):
        text, unit = random_text(rng).replace("\r", ""), rng.choice(UNITS)
        units = pieces(text, unit=unit, lang="en")
        assert not any(piece[0].isspace() for piece in units[1:])
        windows = pieces(text.replace("\n", "\r\n"), unit=unit, lang="en")
        assert [piece.replace("\r", "") for piece in windows] == units
