"""From a segment's best phrases to its title: one of them, or two joined."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter
from unicodedata import normalize

from subtopic.text.characters import is_han
from subtopic.titles.tagged import Tagged
from subtopic.titles.wording_kernel import LONGEST_TITLE, Phrase

LONGEST_PAIR = {"zh": 14, "ja": 16}  # characters; else `LONGEST_TITLE`
MOST_TERMS = 5  # of a pair
# A second phrase joins the first if it has this share of its score, by the terms in the first.
PARTNER = {1: 0.45, 2: 0.7}
REPEATED = 0.5  # the factor for a phrase that a sibling's title has already

_BETWEEN_WORDS = re.compile(r"[\s-]")
_SCORE = attrgetter("score")


def compose(choices: Sequence[Sequence[Phrase]], tagged: Tagged, taken: set[str]) -> dict[int, str]:
    """Title segments, the surest first, with titles whose lower case is not yet `taken`."""
    titles, used = {}, set[frozenset[int]]()
    best = [max(map(_SCORE, phrases), default=0) for phrases in choices]
    for segment in sorted(range(len(choices)), key=lambda segment: -best[segment]):
        phrases = [
            p._replace(score=p.score * REPEATED) if p.terms in used else p for p in choices[segment]
        ]
        for parts in _options(sorted(phrases, key=_SCORE, reverse=True), tagged):
            title = _capitalised(tagged.conjunction.join(part.text for part in parts))
            if title.lower() not in taken:
                titles[segment] = title
                taken.add(title.lower())
                used.update(part.terms for part in parts)
                break
    return titles


def _options(ranked: list[Phrase], tagged: Tagged) -> Iterator[tuple[Phrase, ...]]:
    """Yield the phrases of each possible title, the best first."""
    for first in ranked:
        if tagged.conjunction and first.pairs and len(first.terms) in PARTNER:
            least = first.score * PARTNER[len(first.terms)]
            room = LONGEST_PAIR.get(tagged.lang, LONGEST_TITLE) - len(
                first.text + tagged.conjunction
            )
            for second in ranked:
                if second.score > least and len(second.text) <= room and _suit(first, second):
                    yield first, second
        yield (first,)


def _suit(first: Phrase, second: Phrase) -> bool:
    """Are they alike in form, and different in what they say?"""
    a, b = first.text.lower(), second.text.lower()
    shares_ideographs = any(letter in b for letter in a if is_han(letter))
    overlaps = bool(first.terms & second.terms) or a in b or b in a or shares_ideographs
    is_alike = second.pairs and first.has_article == second.has_article
    return is_alike and not overlaps and len(first.terms | second.terms) <= MOST_TERMS


def _capitalised(text: str) -> str:
    """Not "iPhone" or "x86"."""
    opener = normalize("NFC", _BETWEEN_WORDS.split(text, 1)[0])
    is_plain = opener.islower() and opener.replace("'", "").replace("’", "").isalpha()
    return (text[0].upper() + text[1:])[:LONGEST_TITLE] if is_plain else text
