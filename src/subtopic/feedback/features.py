"""Measures of an essay's organisation. The files in languages/ say what each means."""

import re
import tomllib
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Flags, Floats, Ints, Vectors
from subtopic.feedback.essays import Essay
from subtopic.text.meaning import are_known

MEASURES = (
    "relevance",
    "unity",
    "flow",
    "links",
    "closure",
    "signposts",
    "transitions",
    "parallels",
    "balance",
    "longest_paragraph",
    "clause_length",
    "vocabulary",
    "uncommon_words",
)
# Those that went with raters' marks, by the essays' language: see benchmarks/feedback_marks.py.
KEY_MEASURES = {"en": ("transitions", "signposts"), "zh": ("longest_paragraph", "parallels")}

_SIGNPOSTS = ("order", "next", "addition", "conclusion")  # kinds in openers.toml
_OPENING = 6  # tokens
_MOST_SENTENCES = 300  # The flow compares every pair, so a book is judged by its beginning.
_KEYWORD_WEIGHT, _EMBEDDING_WEIGHT = 0.5, 0.3  # in the flow, beside 1 for words of any kind


@dataclass(frozen=True)
class Features:
    measures: dict[str, float]  # What needs two paragraphs is 0 for an essay of one.
    is_signposted: Sequence[bool]  # for each sentence: it opens with "Secondly" or the like

    @classmethod
    def of(cls, essay: Essay, relevance: float) -> "Features":
        words, lang = essay.analysis.words, essay.analysis.lang
        tokens, form_of = words.tokens.tolist(), words.forms.__getitem__
        openings = [
            [*map(form_of, tokens[start : min(end, start + _OPENING)])]
            for start, end in pairwise(words.token_starts.tolist())
        ]
        space = "" if lang == "zh" else " "
        matches = map(_openers(lang).match, [space.join(opening) + space for opening in openings])
        kinds = [match and match.lastgroup for match in matches]
        firsts = essay.edges[:-1]
        values = _coherence(essay) | _shape(essay) | _wording(essay)
        values |= {
            "relevance": relevance,
            "flow": _flow(essay),
            "signposts": _mean([kinds[first] in _SIGNPOSTS for first in firsts[1:]]),
            "transitions": len({*kinds} - {None}),
            "parallels": _mean(
                [_overlap({*openings[a]}, {*openings[b]}) for a, b in pairwise(firsts)]
            ),
        }
        measures = {name: round(float(values[name]), 4) for name in MEASURES}
        return cls(measures, [kind in _SIGNPOSTS for kind in kinds])


def normalised(rows: NDArray[Any]) -> NDArray[Any]:
    """Scale a vector, or each row of a table, to length one. Zeros stay as they are."""
    return np.asarray(rows / (np.sqrt(np.vecdot(rows, rows))[..., None] + 1e-9))


def cosines(first: NDArray[Any], second: NDArray[Any]) -> Floats:
    """Return the cosine of each row with the same row of the other table."""
    return np.asarray(np.vecdot(normalised(first), normalised(second)), float)


def _coherence(essay: Essay) -> dict[str, float]:
    sentences, paragraphs = essay.sentence_vectors, essay.paragraph_vectors
    sizes = np.diff(essay.edges)
    unity = cosines(sentences, paragraphs.repeat(sizes, axis=0) - sentences)
    keywords, starts = essay.analysis.words.keywords, essay.analysis.words.keyword_starts
    first, last = keywords[: starts[essay.edges[1]]], keywords[starts[essay.edges[-2]] :]
    return {
        "unity": _mean(unity[(sizes > 1).repeat(sizes)].tolist()),
        "links": _mean(cosines(paragraphs[:-1], paragraphs[1:]).tolist()),
        "closure": _overlap({*first.tolist()}, {*last.tolist()}) if len(sizes) > 1 else 0,
    }


def _shape(essay: Essay) -> dict[str, float]:
    edges = essay.analysis.words.token_starts[essay.edges].tolist()
    lengths = [max(1, end - start) for start, end in pairwise(edges)]
    mean = fmean(lengths)
    deviation = fmean([(length - mean) ** 2 for length in lengths]) ** 0.5
    return {
        "balance": 1 / (1 + deviation / mean) if len(lengths) > 1 else 0,
        "longest_paragraph": max(lengths) / sum(lengths),
    }


def _wording(essay: Essay) -> dict[str, float]:
    words = essay.analysis.words
    uses = np.bincount(words.tokens, minlength=len(words.forms))
    is_word = words.of_forms(_open_with, str.isalpha)
    is_mark = ~words.of_forms(_open_with, str.isalnum)
    total = max(1, int(uses @ is_word))
    return {
        "clause_length": total / (uses @ is_mark + 1),
        "vocabulary": np.count_nonzero(is_word) / total**0.5,  # Guiraud's index
        "uncommon_words": uses @ (is_word & ~words.of_forms(are_known)) / total,
    }


def _open_with(forms: list[str], test: Callable[[str], bool]) -> Flags:
    return np.array([test(form[0]) for form in forms], np.bool_)


def _flow(essay: Essay) -> float:
    """Return the correlation between how alike two sentences are and how near: 0 if shuffled."""
    size = min(len(essay.analysis), _MOST_SENTENCES)
    if size < 3:
        return 0.0
    words, meanings = essay.analysis.words, normalised(essay.sentence_vectors[:size])
    meanings = normalised(meanings - meanings.sum(axis=0) / size)
    alike = _shared(words.tokens, words.token_starts[: size + 1])
    alike += _KEYWORD_WEIGHT * _shared(words.keywords, words.keyword_starts[: size + 1])
    alike += _EMBEDDING_WEIGHT * meanings @ meanings.T
    np.fill_diagonal(alike, 0)
    usual = alike.sum(axis=0) / (size - 1)  # A sentence that is like all the others says nothing.
    later, earlier, nearness = _pairs(size)
    pairs = alike[later, earlier] - usual[earlier] - usual[later]
    pairs -= pairs.sum() / len(pairs)
    spread = pairs @ pairs * (nearness @ nearness)
    return float(pairs @ nearness / spread**0.5) if spread > 1e-10 else 0.0


@lru_cache(maxsize=64)
def _pairs(size: int) -> tuple[Ints, Ints, Floats]:
    """Return each pair of that many sentences, and how much nearer it is than the mean."""
    later, earlier = np.tril_indices(size, -1)
    nearness = 1 / (later - earlier)
    return later, earlier, nearness - nearness.mean()


def _shared(items: Ints, starts: Ints) -> Vectors:
    """Return the cosine of each pair of sentences, by the items that few others have."""
    items = items[: starts[-1]]
    held = np.zeros((len(starts) - 1, items.max(initial=0) + 1), np.float32)
    held[np.arange(len(held)).repeat(starts[1:] - starts[:-1]), items] = 1
    rows = normalised(held * np.log(len(starts) / np.maximum(held.sum(axis=0), 1)))
    return np.asarray(rows @ rows.T)


@cache
def _openers(lang: str) -> re.Pattern[str]:
    """Match a sentence's first tokens, joined as in the language, with a group for each kind."""
    path = files("subtopic.feedback") / "languages" / "openers.toml"
    kinds = tomllib.loads(path.read_text("utf-8")).get(lang, {})
    groups = (f"(?P<{kind}>{'|'.join(phrases.split())})" for kind, phrases in kinds.items())
    either = "|".join(groups).replace("_", " ") or "(?!)"
    return re.compile(f"(?:{either})" + ("" if lang == "zh" else " "))


def _overlap(first: Set[object], second: Set[object]) -> float:
    return len(first & second) / max(1.0, float((len(first) * len(second)) ** 0.5))


def _mean(values: Sequence[float]) -> float:
    return fmean(values) if values else 0.0
