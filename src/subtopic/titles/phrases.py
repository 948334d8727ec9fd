"""The phrases that could be a segment's title, and what is known of each."""

import re
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.text.meaning import rarity
from subtopic.titles.network import COMMON, Inputs, columns, common
from subtopic.titles.tagged import Tagged
from subtopic.titles.terms import Uses, ranks

SHORTLIST = 24  # phrases of a segment that the network judges
USUAL_TERMS = 2.5  # in a heading

NOUN, LINKED, PAIR, DOING, TO_DO, QUESTION, COLLOCATION = range(7)  # the kinds of phrase

# Over the letters of `tagging.TAGS`. A run of nouns is taken whole, or not at all.
_NOUN = r"(?<![-NPS])[-AE]{0,5}(?:[-NP]{1,3}S[-A]{0,2})?[-NP]{0,6}[NP](?:(?<=P)##?)?(?![-NPS#])"
_HAN_NOUN = r"(?<![-NP])A?[-NPM]{0,4}[NPM](?![-NPMn])"
_HAN_ACT = r"V(?![NPMVAn])"  # a verb names an act only where it has no object
_GRAMMARS = {
    "en": [
        (NOUN, _NOUN),
        (LINKED, f"{_NOUN}IT?{_NOUN}"),
        (PAIR, f"{_NOUN}C{_NOUN}"),
        (DOING, f"(?<!-)GI?T?{_NOUN}"),
        (DOING, f"(?<!-)GI?T?{_NOUN}IT?{_NOUN}"),
        (TO_DO, f"(?<!-)VT?{_NOUN}"),
        (QUESTION, f"WIVT?{_NOUN}"),
        (QUESTION, r"(?<= )W[^R.W ]{1,9}[NPV](?=\. )"),
    ],
    "zh": [
        (NOUN, _HAN_NOUN),
        (LINKED, f"(?<!V){_HAN_NOUN}I(?:{_HAN_NOUN}(?!I)|{_HAN_ACT})"),
        (PAIR, f"{_HAN_NOUN}C{_HAN_NOUN}"),
        (DOING, f"V{_HAN_NOUN}(?!I)"),
        (QUESTION, f"WV{_HAN_NOUN}(?!I)"),
        *((COLLOCATION, f"(?<!-)[ANPMV][ANPMVn]{{{n}}}(?:[NPMn]|{_HAN_ACT})") for n in range(3)),
    ],
    # With no tagger, a run of content words is a phrase only if it is short or recurs.
    "": [
        (NOUN, r"(?<![-N])A?(?:--)*N(?!-)"),
        (LINKED, r"(?<![-N])A?(?:--)*NIA?(?:--)*N(?![-N])"),
        *((COLLOCATION, f"(?<!-)N{{{length}}}") for length in (2, 3)),
    ],
}
# The tags that can open a phrase of each kind.
_OPENERS = dict.fromkeys((NOUN, LINKED, PAIR), "-AENPM") | {
    DOING: "GV",
    TO_DO: "V",
    QUESTION: "W",
    COLLOCATION: "ANPMV",
}


class Phrases(NamedTuple):
    """Each is the first use of its words in a segment, from token `starts[i]` to `ends[i]`."""

    segments: Ints
    starts: Ints
    ends: Ints
    kinds: Ints
    counts: Ints  # in the segment
    totals: Ints  # in it and its siblings

    def take(self, which: Ints) -> "Phrases":
        return Phrases(*(column[which] for column in self))


@cache
def _grammar(lang: str) -> list[tuple[int, re.Pattern[str]]]:
    """A match is one token long, so that phrases can overlap and the search can skip ahead."""
    rules = _GRAMMARS.get(lang, _GRAMMARS[""])
    return [(kind, re.compile(f"[{_OPENERS[kind]}](?<=(?=({rule})).)")) for kind, rule in rules]


def find_phrases(tagged: Tagged, edges: Ints) -> Phrases:
    first, last = edges[[0, -1]].tolist()
    found = [
        (kind, [at for match in rule.finditer(tagged.tags, first, last) for at in match.span(1)])
        for kind, rule in _grammar(tagged.lang)
    ]
    starts, ends = np.fromiter(chain(*(spans for _, spans in found)), np.int64).reshape(-1, 2).T
    kinds = np.repeat([kind for kind, _ in found], [len(spans) // 2 for _, spans in found])
    # A span that fits two rules is of the first kind.
    once = np.unique(starts << 32 | ends, return_index=True)[1]
    starts, ends, kinds = starts[once], ends[once], kinds[once]
    wording = np.zeros(len(starts), np.int64)
    for place in range((ends - starts).max(initial=0)):
        tokens = tagged.tokens.take(starts + place, mode="clip")
        wording = np.where(starts + place < ends, wording * 1_000_003 + tokens + 2, wording)
    _, wording, totals = np.unique(wording, return_inverse=True, return_counts=True)
    segments = edges.searchsorted(starts, "right") - 1
    _, firsts, counts = np.unique(segments << 32 | wording, return_index=True, return_counts=True)
    phrases = Phrases(
        segments[firsts],
        starts[firsts],
        ends[firsts],
        kinds[firsts],
        counts,
        totals[wording[firsts]],
    )
    return phrases.take(np.flatnonzero((phrases.kinds != COLLOCATION) | (phrases.totals > 1)))


def shortlist(
    tagged: Tagged, edges: Ints, uses: Uses, by_item: Vectors, heading_counts: Vectors
) -> tuple[Phrases, Inputs]:
    """Return the phrases whose words are likeliest, given each term's probability, `by_item`."""
    phrases = find_phrases(tagged, edges)
    likely = _by_word(phrases, edges, uses, by_item)
    overlap = np.nansum(likely, axis=1) / (np.isfinite(likely).sum(axis=1) + USUAL_TERMS)
    rank = ranks(overlap, phrases.segments)
    kept = np.flatnonzero((rank < SHORTLIST) & (overlap > 0))
    phrases, likely, overlap = phrases.take(kept), likely[kept], overlap[kept]
    segments, starts, ends, kinds, counts, totals = phrases
    used = _by_word(phrases, edges, uses, np.bincount(uses.items).astype(np.float32))
    ends_of = (starts, ends - 1)
    numbers = columns(
        np.log(overlap),
        overlap,
        np.log1p(rank[kept]),
        *(np.sqrt(extreme.reduce(likely, axis=1)) for extreme in (np.fmin, np.fmax)),
        *np.sqrt(np.nan_to_num(likely[np.arange(len(kept)), [starts * 0, ends - starts - 1]])),
        np.isfinite(likely).sum(axis=1),
        ends - starts,
        np.log(tagged.spans[ends - 1, 1] - tagged.spans[starts, 0]),
        np.log(counts),
        np.log(totals),
        *(counts / extreme.reduce(used, axis=1) for extreme in (np.fmin, np.fmax)),
        np.log1p(starts - edges[segments]),
        np.log(np.diff(edges)[segments]),
        np.log(np.bincount(uses.segments, by_item)[segments] + 0.01),
        *(rarity([tagged.forms[token] for token in tagged.tokens[at].tolist()]) for at in ends_of),
        *(column for at in ends_of for column in heading_counts[tagged.rows[at]].T),
        tagged.lang == "zh",
    )
    around = np.stack([starts - 2, starts - 1, starts, starts + 1, ends - 1, ends], axis=1)
    rows, letters = tagged.rows.take(around, mode="clip"), tagged.letters.take(around, mode="clip")
    symbols = np.hstack([common(rows), COMMON + letters.astype(int), COMMON + kinds[:, None]])
    return phrases, Inputs(symbols, numbers)


def _by_word(phrases: Phrases, edges: Ints, uses: Uses, values: Vectors) -> Floats:
    """Return a row for each phrase, of its terms' values, with NaN for other tokens."""
    by_token = np.full(edges[-1] - edges[0], np.nan)
    by_token[uses.places - edges[0]] = values[uses.items]
    places = phrases.starts[:, None] + np.arange((phrases.ends - phrases.starts).max(initial=1))
    found = by_token.take(places - edges[0], mode="clip")
    return np.where(places < phrases.ends[:, None], found, np.nan)
