"""Which essays, and which of their paragraphs, keep to the task.

The task is the prompt, or else the subject that the class has in common.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Flags, Floats, Ints
from subtopic.document import Document
from subtopic.errors import warn
from subtopic.feedback.essays import Essay
from subtopic.feedback.features import cosines, normalised
from subtopic.text import analyze
from subtopic.text.meaning import rarity, unit_vectors
from subtopic.text.words import Words

_IDF_RANGE = (0.5, 7.0)  # Every keyword counts, and a misspelt one no more than a rare one.
_MOST_COMPARED = 100  # classmates, which keeps the cost linear
_PRIOR_ESSAYS = 5  # A class says little about what is common until it is larger than this.
_UNSPACED = ("zh", "ja")

# A paragraph's fit to the rest of its essay: the weights of keywords, embeddings and phrases.
_KEYWORDS, _EMBEDDINGS, _PHRASES = 0.6, 0.45, 3.0
_COMMON_SHARE = 0.85  # of the direction that a class's embeddings share, which is set aside
_USUAL_PHRASES, _COMMON_FIT = 0.155, 0.25  # These keep a lone essay's fit on the same scale.
# Its fit to the class: the weights of the nearest classmates, and of its best word for the subject.
_CLASSMATES, _SUBJECT_WORD, _NEAREST = 1.5, 0.1, 3
_NAMES_SUBJECT = 3.0  # the IDF of a word that the whole class uses, from which it is the subject
# The fit to expect grows with the paragraph's size, and with the fit of the essay's others.
_PER_LOG_KEYWORDS, _PER_OWN_FIT, _PER_CLASS_FIT = 0.2, 0.27, 0.55
_DOUBTFUL = 0.25  # From this score, a paragraph is no evidence of the class's subject.
# An essay may open or close with an image, and a lone sentence is often a saying or a bridge.
_OPENING_LEEWAY, _CLOSING_LEEWAY, _LONE_LEEWAY = 0.3, 0.2, 0.2
_FEWEST_KEYWORDS = 6

# Whole essays are compared by the cosine of their keywords' TF-IDF.
_THEME_SIMILARITY = 0.14  # of a typical pair of essays, in a class that has a theme
_FAR = 0.3  # An essay is far from its class below this share of the usual similarity.
_ANSWER_SIMILARITY, _ANSWER_MEANING = 0.03, 0.6  # to the prompt, by keywords and by embeddings
_FEWEST_ANSWERS = 0.18  # of the class: fewer may have met the prompt's words by chance
_FEWEST_ESSAYS = 4  # that can show a theme


class Relevance(NamedTuple):
    """One essay against the task."""

    similarity: float  # to the prompt, or else to the class
    is_off_topic: bool
    off_topic_scores: Floats  # by how much each paragraph fits less well than expected


class _Bags(NamedTuple):
    """A sparse table of counts, sorted by column and then by row."""

    rows: Ints
    columns: Ints
    counts: Ints

    @classmethod
    def of(cls, rows: Ints, columns: Ints) -> "_Bags":
        height = int(rows.max(initial=0)) + 1
        cells, counts = np.unique(columns * height + rows, return_counts=True)
        return cls(cells % height, cells // height, counts)


@dataclass(frozen=True)
class _Class:
    essays: Sequence[Essay]
    owners: Ints  # the essay of each paragraph
    keywords: _Bags  # a row for each paragraph
    idf: Floats  # of each keyword, in the language at large
    asked: Floats  # how often the prompt has each keyword

    @classmethod
    def of(cls, essays: Sequence[Essay], prompt: Words | None) -> "_Class":
        texts = [essay.analysis.words for essay in essays] + ([prompt] if prompt else [])
        numbers: dict[str, int] = {}
        uses = [_numbered(words.terms, numbers)[words.keywords] for words in texts]
        # The vocabulary holds whole words, but Chinese ones in Simplified characters, as terms are.
        spellings = [spelling for words in texts for spelling in words.spellings]
        firsts = np.unique(np.concatenate(uses), return_index=True)[1].tolist()
        forms = [
            term if _is_han(term) else spellings[at].lower()
            for term, at in zip(numbers, firsts, strict=True)
        ]
        asked = np.bincount(uses.pop() if prompt else uses[0][:0], minlength=len(forms))
        rows = _rows(essay.analysis.words.keyword_starts[essay.edges] for essay in essays)
        return cls(
            essays,
            _rows([np.cumsum([0, *(len(essay.paragraphs) for essay in essays)])]),
            _Bags.of(rows, np.concatenate(uses)),
            rarity(forms).clip(*_IDF_RANGE).astype(float),
            asked.astype(float),
        )

    @property
    def trust(self) -> float:
        """How far to rely on classmates: 0 with none, and near 1 with many."""
        return (len(self.essays) - 1) / (len(self.essays) - 1 + _PRIOR_ESSAYS / 2)


def relevance(essays: Sequence[Essay], prompt: Words | None) -> list[Relevance]:
    group = _Class.of(essays, prompt)
    similarity, is_off = _whole_essays(group, prompt)
    scores = np.split(_off_topic_scores(group), np.flatnonzero(np.diff(group.owners)) + 1)
    return list(map(Relevance, similarity.tolist(), is_off.tolist(), scores))


def subject_of(prompt: str, lang: str) -> Words | None:
    """Return a prompt's keywords, less its instructions, if essays in `lang` could match any."""
    words, instructions = analyze(Document(prompt), lang=lang).words, _instructions(lang)
    keywords = zip(words.keywords, words.spellings, strict=True)
    subject = [spelling for term, spelling in keywords if words.terms[term] not in instructions]
    if any(_is_han(word) == (lang in _UNSPACED) for word in subject):
        return analyze(Document(" ".join(subject)), lang=lang).words
    warn(
        "no_subject",
        "The prompt names no subject in the essays' language, so the class's common theme "
        "stands in. Word it as the essays would.",
    )
    return None


@cache
def _instructions(lang: str) -> frozenset[str]:
    text = (files("subtopic.feedback") / "languages" / "instructions.txt").read_text("utf-8")
    return frozenset(analyze(Document(text), lang=lang).words.terms)


def _off_topic_scores(group: _Class) -> Floats:
    """A paragraph is off the task if it fits neither its own essay nor what classmates write."""
    owners, keywords = group.owners, group.keywords
    sizes = np.bincount(keywords.rows, minlength=len(owners))
    elsewhere = np.bincount(owners, sizes)[owners] - sizes

    def shortfall(fit: Floats, share: float) -> Floats:
        others = (np.bincount(owners, fit * sizes)[owners] - fit * sizes) / elsewhere.clip(1)
        return np.asarray(share * others - fit)

    compared = np.minimum(sizes, elsewhere)  # Two passages share no more than the shorter has.
    is_first = np.diff(owners, prepend=-1) > 0
    is_lone = np.concatenate([np.diff(essay.edges) == 1 for essay in group.essays])
    scores = _PER_LOG_KEYWORDS * np.log(compared.clip(1)) + shortfall(_own_fit(group), _PER_OWN_FIT)
    scores -= _OPENING_LEEWAY * is_first + _CLOSING_LEEWAY * np.roll(is_first, -1)
    scores -= _LONE_LEEWAY * is_lone
    is_judged = compared >= _FEWEST_KEYWORDS

    nearest, subject = _class_fit(group, ~is_judged | is_first | (scores < _DOUBTFUL))
    scores += shortfall(_CLASSMATES * nearest + _SUBJECT_WORD * subject, _PER_CLASS_FIT)
    return np.where(is_judged & (subject < _NAMES_SUBJECT), scores, -np.inf)


def _own_fit(group: _Class) -> Floats:
    """Return how much each paragraph has in common with the rest of its essay."""
    owners, trust = group.owners, group.trust
    vectors = np.concatenate([essay.paragraph_vectors for essay in group.essays])
    totals = np.add.reduceat(vectors, np.flatnonzero(np.diff(owners, prepend=-1)))
    common = normalised(normalised(totals).sum(axis=0)) * trust * _COMMON_SHARE
    own, rest = (v - np.outer(v @ common, common) for v in (vectors, totals[owners] - vectors))
    return (
        _KEYWORDS * _overlap(group.keywords, owners, group.idf)
        + _EMBEDDINGS * cosines(own, rest)
        + _PHRASES * trust * (_overlap(_phrases(group.essays), owners) - _USUAL_PHRASES)
        + _COMMON_FIT * trust**2
    )


def _class_fit(group: _Class, is_evidence: Flags) -> tuple[Floats, Floats]:
    """Return each paragraph's cosine with its nearest classmates, and its best subject word."""
    (rows, columns, _), owners, idf = group.keywords, group.owners, group.idf
    members = _sample(np.arange(len(group.essays)))
    lengths = np.sqrt(np.bincount(rows, idf[columns] ** 2, len(owners))).clip(1e-9)
    writers, weights = owners[rows], idf[columns] ** 2 / lengths[rows]
    similarity, users = np.zeros((len(members), len(owners))), np.zeros(len(rows))
    for place, member in enumerate(members):
        is_used = np.zeros(len(idf), np.bool_)
        is_used[columns[(writers == member) & is_evidence[rows]]] = True
        is_shared = is_used[columns] & (writers != member)
        shared = np.bincount(rows, weights * is_shared, len(owners))
        similarity[place] = shared / max(1e-9, np.linalg.norm(idf[is_used]))
        users += is_shared
    similarity.sort(axis=0)
    in_class = group.trust * (users / max(1, len(members) - 1)) ** 2
    # A word of a short prompt counts as one that most of the class uses.
    in_prompt = (group.asked[columns] > 0) * min(0.6, 6 / max(1, np.count_nonzero(group.asked)))
    subject = np.zeros(len(owners))
    np.maximum.at(subject, rows, idf[columns] * np.maximum(in_class, in_prompt))
    return group.trust * similarity[-_NEAREST:].mean(axis=0), subject


def _phrases(essays: Sequence[Essay]) -> _Bags:
    """Return each paragraph's words, or Chinese characters, alone and in pairs."""
    numbers: dict[str, int] = {}
    atoms, edges = [], []
    for essay in essays:
        analysis = essay.analysis
        if analysis.lang in _UNSPACED:
            letters = np.frombuffer(analysis.text.encode("utf-16-le", "replace"), np.uint16)
            atoms.append(letters[: len(analysis.text)].astype(np.int64))
            edges.append(analysis.offsets[essay.edges])
        else:
            atoms.append(
                (1 << 16) + _numbered(analysis.words.forms, numbers)[analysis.words.tokens]
            )
            edges.append(analysis.words.token_starts[essay.edges])
    rows, singles = _rows(edges), np.concatenate(atoms)
    pairs = (singles[:-1] + 1) * (len(numbers) + (1 << 16)) + singles[1:]
    is_inside = rows[:-1] == rows[1:]
    return _Bags.of(np.append(rows, rows[1:][is_inside]), np.append(singles, pairs[is_inside]))


def _overlap(bags: _Bags, owners: Ints, idf: Floats | None = None) -> Floats:
    """Return the root of each paragraph's cosine with the rest of its essay.

    Without `idf`, a column weighs more the fewer essays use it.
    """
    rows, columns, _ = bags
    opens_column = np.diff(columns, prepend=-1) != 0
    opens_run = opens_column | (np.diff(owners[rows], prepend=-1) != 0)  # of one essay in a column
    runs = np.cumsum(opens_run) - 1
    if idf is None:
        places = np.cumsum(opens_column) - 1
        users = np.bincount(places[opens_run])
        squares = (np.log((owners[-1] + 1 + _PRIOR_ESSAYS) / (users + 1)) ** 2)[places]
    else:
        squares = idf[columns] ** 2
    own = np.bincount(rows, squares, len(owners))
    with_all = np.bincount(rows, squares * np.bincount(runs)[runs], len(owners))
    rest = np.bincount(owners, with_all)[owners] - 2 * with_all + own
    return np.asarray(np.sqrt((with_all - own).clip(0) / np.sqrt((own * rest).clip(1e-6))))


def _whole_essays(group: _Class, prompt: Words | None) -> tuple[Floats, Flags]:
    """Return each essay's similarity to the task, and whether it is on another subject."""
    size, (paragraphs, terms, counts) = len(group.essays), group.keywords
    bags = _Bags.of(group.owners[paragraphs].repeat(counts), terms.repeat(counts))
    weights = bags.counts * group.idf[bags.columns]
    weights /= np.sqrt(np.bincount(bags.rows, weights**2))[bags.rows]

    def similarity_to(vector: Floats) -> Floats:
        return np.bincount(bags.rows, weights * vector[bags.columns], size).astype(float)

    def against(is_member: Flags) -> tuple[Floats, Flags | None]:
        """Return each essay's similarity to a group and, if that has a theme, whether it is far."""
        members = _sample(np.flatnonzero(is_member))
        if len(members) < 2:
            return np.zeros(size), None
        vectors = (
            np.bincount(bags.columns, weights * (bags.rows == member), len(group.idf))
            for member in members
        )
        pairs = np.array([similarity_to(vector.astype(float)) for vector in vectors])
        pairs[np.arange(len(members)), members] = 0
        # By the upper quartile, a theme that a quarter of the class chose is a theme too.
        median, similarity = np.quantile(pairs, [0.5, 0.75], axis=0, method="higher")
        if len(members) < _FEWEST_ESSAYS or np.median(median[members]) < _THEME_SIMILARITY:
            return similarity, None
        return similarity, similarity < _FAR * np.median(similarity[members])

    is_judged = np.bincount(bags.rows, minlength=size) > _FEWEST_KEYWORDS
    if prompt is None:
        similarity, is_far = against(is_judged)
        return similarity, is_judged & (False if is_far is None else is_far)

    asked = similarity_to(normalised(group.asked * group.idf))
    meanings = np.array([essay.paragraph_vectors.sum(axis=0) for essay in group.essays])
    meant = cosines(meanings, unit_vectors(prompt).sum(axis=0))
    answers = (asked >= _ANSWER_SIMILARITY) | (meant >= _ANSWER_MEANING)
    # One can write about "Self-reliance" and never use the word, or use it in passing. Those who
    # do use it show what an answer is like.
    _, is_far = against(answers & is_judged)
    if is_far is None or answers.mean() < _FEWEST_ANSWERS:
        return asked, is_judged & ~answers
    return asked, is_judged & is_far & (asked <= _FAR * np.median(asked[answers]))


def _numbered(words: Iterable[str], numbers: dict[str, int]) -> Ints:
    """Return each word's number, and give new words the next ones."""
    return np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int64)


def _rows(edges: Iterable[Ints]) -> Ints:
    """Number the runs between edges through all the lists, and return each item's run."""
    sizes = np.concatenate([np.diff(each) for each in edges])
    return np.repeat(np.arange(len(sizes)), sizes)


def _sample(members: Ints) -> Ints:
    return members[:: len(members) // _MOST_COMPARED + 1]


def _is_han(word: str) -> bool:
    return "\u3400" <= word < "\ua000"
