"""The runs of tags that make a phrase, in each language."""

import re
from functools import cache

NOUN, LINKED, PAIR, DOING, TO_DO, QUESTION, COLLOCATION = range(7)  # the kinds of phrase

# Over the letters of `tagging.TAGS`. A run of nouns is taken whole, or not at all.
_NOUN = r"(?<![-NPS])[-AE]{0,5}(?:[-NP]{1,3}S[-A]{0,2})?[-NP]{0,6}[NP](?:(?<=P)##?)?(?![-NPS#])"
_NOUN_TAGS = "[-AENPS#]{1,22}+"  # a quick look past a noun
_HAN_NOUN = r"(?<![-NP])A?[-NPM]{0,4}[NPM](?![-NPMn])"
_HAN_ACT = r"V(?![NPMVAn])"  # a verb names an act only where it has no object
_GRAMMARS = {
    "en": [
        (NOUN, _NOUN),
        (LINKED, f"(?={_NOUN_TAGS}I){_NOUN}IT?{_NOUN}"),
        (PAIR, f"(?={_NOUN_TAGS}C){_NOUN}C{_NOUN}"),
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


@cache
def rules_of(lang: str) -> list[tuple[int, re.Pattern[str]]]:
    """A match is one token long, so that phrases can overlap and the search can skip ahead."""
    rules = _GRAMMARS.get(lang, _GRAMMARS[""])
    return [(kind, re.compile(f"[{_OPENERS[kind]}](?<=(?=({rule})).)")) for kind, rule in rules]
