"""Each segment's likeliest phrases, worded for a heading and judged by how they read."""

from typing import NamedTuple

import numpy as np

from subtopic.arrays import Ints
from subtopic.titles.network import shipped
from subtopic.titles.phrases import COLLOCATION, LINKED, NOUN, QUESTION, TO_DO, shortlist
from subtopic.titles.tagged import Tagged
from subtopic.titles.terms import find_uses, ranks, term_inputs
from subtopic.titles.words import listed

LONGEST_TITLE = 60  # characters
JUDGED = 12  # of a segment's phrases, by the network's scores

# The network knows how near a phrase's words are to a heading's. These factors are for the rest.
SINGLE_WORD = 0.75
COMMON_WORD = 0.7  # alone, and no name: "The model" could head any part of a paper
VAGUE = 0.5
ACCIDENTAL = 0.7  # words that meet once, in a long run or by a loose link, are often no phrase


class Phrase(NamedTuple):
    score: float
    text: str
    terms: frozenset[int]
    pairs: bool = False  # could it stand on one side of "and"?
    has_article: bool = False


def best_phrases(tagged: Tagged, edges: Ints) -> list[list[Phrase]]:
    """Return each segment's phrases. One that has none gets its likeliest word."""
    found: list[list[Phrase]] = [[] for _ in edges[1:]]
    uses, weights = find_uses(tagged, edges), shipped()
    if not len(uses.firsts):
        return found
    likely = weights.terms.probabilities(term_inputs(tagged, edges, uses, weights.heading_counts))
    phrases, inputs = shortlist(tagged, edges, uses, likely, weights.heading_counts)
    scores = weights.phrases.probabilities(inputs)
    best = np.flatnonzero(ranks(scores, phrases.segments) < JUDGED)
    rows = np.transpose(phrases)[best].tolist()
    for score, (segment, *row) in zip(scores[best].tolist(), rows, strict=True):
        if phrase := _judged(tagged, score, *row):
            found[segment].append(phrase)
    for item in np.argsort(-likely).tolist() if not all(found) else ():
        if not found[uses.segments[item]] and tagged.tags[at := uses.firsts[item]] != "-":
            text = tagged.spelling(at, at + 1)[:LONGEST_TITLE]
            found[uses.segments[item]].append(Phrase(0, text, frozenset([tagged.terms[at]])))
    return found


def _judged(
    tagged: Tagged, score: float, start: int, end: int, kind: int, count: int, total: int
) -> Phrase | None:
    lang, tags, tokens = tagged.lang, tagged.tags[start:end], tagged.tokens[start:end].tolist()
    forms = [tagged.forms[token] for token in tokens]
    terms = [term for term in tagged.terms[start:end].tolist() if term >= 0]
    text, is_single = _worded(tagged, start, end, kind), len(tokens) == 1
    has_article = is_single and bool(tagged.needs_article[tokens[0]]) and text.islower()
    text = f"the {text}" if has_article else text
    if not 1 < len(text) <= LONGEST_TITLE or len(set(terms)) < len(terms):
        return None
    is_vague = not listed(lang, "vague").isdisjoint([forms[-1], forms[0] * (kind == LINKED)])
    is_long = kind == NOUN and tags.count("N") + tags.count("M") > (1 if lang == "zh" else 2)
    is_loose = lang == "en" and kind == LINKED and listed(lang, "close_links").isdisjoint(forms)
    is_accidental = total == 1 and (is_long or is_loose or tags[0] == "E")
    is_common = is_single and (len(text) < 3 if lang == "zh" else text.islower())
    score *= SINGLE_WORD**is_single * COMMON_WORD**is_common
    score *= VAGUE**is_vague * ACCIDENTAL**is_accidental
    is_firm = count > 1 or (total > 1 and not is_single)
    is_noun = kind in (NOUN, COLLOCATION) and tags[-1] in "NPM" and tags[0] != "V"
    return Phrase(score, text, frozenset(terms), is_firm and is_noun and not is_vague, has_article)


def _worded(tagged: Tagged, start: int, end: int, kind: int) -> str:
    """Return a phrase as it would stand within a heading, or "" if it cannot."""
    text, tags = tagged.spelling(start, end), tagged.tags
    if tagged.lang in ("de", "zh", "ja"):  # where a capital is the word's own
        return text
    opener = tagged.spelling(start, start + 1)
    form = tagged.forms[tagged.tokens[start]]
    if kind == TO_DO:
        gerund = _gerund(form)
        return gerund and gerund + text[len(opener) :]
    opens_unit = tags[start - 1] == " "
    if opens_unit and opener.istitle() and tags[start:end].lstrip("-")[:1] != "P":
        text = text[0].lower() + text[1:]
    is_asked = kind == QUESTION and opens_unit and tagged.forms[tagged.tokens[end]] == "?"
    return text + "?" * is_asked


def _gerund(verb: str) -> str:
    """Of "hireing", "hirring" and "hiring", the vocabulary knows the right one."""
    stems = (verb + verb[-1], verb.removesuffix("e"), verb)
    return next((stem + "ing" for stem in stems if stem + "ing" in shipped().rows), "")
