"""Which essays, and which of their paragraphs, keep to the task.

The task is the prompt, or else the subject that the class has in common.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Flags, Floats, Ints
from subtopic.document import Document
from subtopic.errors import warn
from subtopic.feedback.essays import Essay
from subtopic.feedback.features import cosines, normalised
from subtopic.rows import starts_of
from subtopic.text import analyze
from subtopic.text.characters import is_han
from subtopic.text.meaning import rarity, unit_vectors
from subtopic.text.words import Words

_IDF_RANGE = (0.5, 7.0)  # Every keyword counts, and a misspelt one no more than a rare one.
_MOST_COMPARED = 100  # classmates, which keeps the cost linear
_PRIOR_ESSAYS = 5  # A class says little about what is common until it is larger than this.
_UNSPACED = ("zh", "ja")

# A paragraph's fit to the rest of its essay: the weights of keywords, embeddings and phrases.
_KEYWORDS, _EMBEDDINGS, _PHRASES = 0.5, 0.4, 3.3
_COMMON_SHARE = 0.85  # of the direction that a class's embeddings share, which is set aside
_USUAL_PHRASES, _COMMON_FIT = 0.155, 0.24  # These keep a lone essay's fit on the same scale.
# The fit to expect grows with the paragraph's size, and with the fit of the essay's others.
_PER_LOG_KEYWORDS, _PER_OTHERS_FIT = 0.15, 0.2
_DOUBTFUL = 0.17  # From this score, a paragraph is no evidence of the class's subject.
# Its fit to the class: the weights of its keywords' keyness, and of its best word for the subject.
_KEYNESS, _SUBJECT_WORD = 0.6, 0.05
_NAMES_SUBJECT = 3.5  # such a word's IDF, from which the paragraph is never called off the task
_KEYWORDS_A_PASSAGE = 40  # as the vocabulary's IDF counts them
_THEME_KEYNESS = (-0.4, 0.15)  # the median in a class with no theme, and with a clear one
# A class with a sharp theme gets more leeway, and so does one whose essays seldom repeat a phrase.
_PER_CLASS_KEYNESS, _NO_LEEWAY_PHRASES = 0.3, 0.2
# So does a class whose theme is only a word or two, as under a Chinese title.
_PER_CLASS_SUBJECT = 0.025
# With no classmates, more rests on how far keywords and phrases recur within the essay.
_ENOUGH_OVERLAP, _ENOUGH_UNSPACED = 0.68, 0.55
# An essay may open or close with an image, and a lone sentence is often a saying or a bridge.
_OPENING_LEEWAY, _CLOSING_LEEWAY, _LONE_LEEWAY = 0.3, 0.25, 0.4
_FEWEST_KEYWORDS = 6

# An essay is far from its class if its similarity to its nearest classmates is under a share of
# the usual one, and its keyness under the usual one by a margin. Similarity is TF-IDF's cosine.
_NEAREST, _FAR, _KEYNESS_MARGIN = 0.15, 0.33, 0.2
_THEME_SIMILARITY, _FEWEST_ESSAYS = 0.16, 4  # of a class that has a theme
_ANSWER_SIMILARITY, _ANSWER_MEANING = 0.02, 0.4  # to the prompt, by keywords and by embeddings
_MOST_ANSWER = 0.75  # of a class. If fewer meet the prompt's words, it can be answered without.


class Relevance(NamedTuple):
    """One essay against the task."""

    similarity: float  # to the prompt, or else to the class
    off_topic: float  # the strength of a note on the whole essay, if above 0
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
        numbers = defaultdict[str, int](count().__next__)
        uses = [_numbered(words.terms, numbers)[words.keywords] for words in texts]
        # The vocabulary holds whole words, but Chinese ones in Simplified characters, as terms are.
        firsts = np.unique(np.concatenate(uses), return_index=True)[1]
        starts = starts_of(np.array([len(words.keywords) for words in texts]))
        writers = starts.searchsorted(firsts, "right") - 1
        places = zip(numbers, writers.tolist(), (firsts - starts[writers]).tolist(), strict=True)
        forms = [
            term if term and is_han(term[0]) else texts[writer].spellings[use].lower()
            for term, writer, use in places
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
    similarity, off_topic = _whole_essays(group, prompt)
    scores = np.split(_off_topic_scores(group), np.flatnonzero(np.diff(group.owners)) + 1)
    return list(map(Relevance, similarity.tolist(), off_topic.tolist(), scores))


def subject_of(prompt: str, lang: str) -> Words | None:
    """Return a prompt's keywords, less its instructions, if essays in `lang` could match any."""
    words, instructions = analyze(Document(prompt), lang=lang).words, _instructions(lang)
    keywords = zip(words.keywords, words.spellings, strict=True)
    subject = [spelling for term, spelling in keywords if words.terms[term] not in instructions]
    if any(is_han(word[0]) == (lang in _UNSPACED) for word in subject):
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
    phrases = _overlap(_phrases(group.essays), owners)
    overlap = _overlap(keywords, owners, group.idf)
    fit = _own_fit(group, overlap, phrases)
    others_fit = (np.bincount(owners, fit * sizes)[owners] - fit * sizes) / elsewhere.clip(1)
    compared = np.minimum(sizes, elsewhere)  # Two passages share no more than the shorter has.
    scores = _PER_LOG_KEYWORDS * np.log(compared.clip(1)) + _PER_OTHERS_FIT * others_fit - fit

    is_first = np.diff(owners, prepend=-1) > 0
    is_lone = np.concatenate([np.diff(essay.edges) == 1 for essay in group.essays])
    scores -= _OPENING_LEEWAY * is_first + _CLOSING_LEEWAY * np.roll(is_first, -1)
    scores -= _LONE_LEEWAY * is_lone
    is_judged = compared >= _FEWEST_KEYWORDS

    keyness, subject = _class_fit(group, ~is_judged | is_first | (scores < _DOUBTFUL))
    usual = np.median(keyness)
    leeway = _PER_CLASS_KEYNESS * usual + _NO_LEEWAY_PHRASES - np.median(phrases)
    theme = group.trust * np.interp(usual, _THEME_KEYNESS, (0, 1))
    scores -= theme * (_KEYNESS * keyness + leeway) + _SUBJECT_WORD * subject
    scores -= (1 - theme) * _PER_CLASS_SUBJECT * np.median(subject)
    enough = _ENOUGH_UNSPACED if group.essays[0].analysis.lang in _UNSPACED else _ENOUGH_OVERLAP
    scores -= (1 - group.trust) ** 2 * (overlap + phrases - enough)
    return np.where(is_judged & (subject < _NAMES_SUBJECT), scores, -np.inf)


def _own_fit(group: _Class, keywords: Floats, phrases: Floats) -> Floats:
    """Return how much each paragraph has in common with the rest of its essay."""
    owners, trust = group.owners, group.trust
    vectors = np.concatenate([essay.paragraph_vectors for essay in group.essays])
    totals = np.add.reduceat(vectors, np.flatnonzero(np.diff(owners, prepend=-1)))
    common = normalised(normalised(totals).sum(axis=0)) * trust * _COMMON_SHARE
    own, rest = (v - np.outer(v @ common, common) for v in (vectors, totals[owners] - vectors))
    return (
        _KEYWORDS * keywords
        + _EMBEDDINGS * cosines(own, rest)
        + _PHRASES * trust * (phrases - _USUAL_PHRASES)
        + _COMMON_FIT * trust**2
    )


def _class_fit(group: _Class, is_evidence: Flags) -> tuple[Floats, Floats]:
    """Return each paragraph's keyness, and how well its best word stands for the class's subject.

    Keyness is the mean log ratio of its keywords' rate among classmates to their rate at large.
    """
    (rows, columns, _), owners, idf = group.keywords, group.owners, group.idf
    writers, runs = owners[rows], _runs(group.keywords, owners)
    # Each essay counts for at most two paragraphs with a word, and never for itself.
    own = np.minimum(np.bincount(runs, is_evidence[rows]), 2)[runs]
    shares = 1 / np.bincount(runs)[runs]
    uses, users = (np.bincount(columns, x * shares)[columns] - x for x in (own, np.sign(own)))
    sizes = np.bincount(writers, is_evidence[rows], len(group.essays))
    rates = uses.clip(0) / (sizes.sum() - sizes).clip(1)[writers]
    ratios = np.log((1 + rates * _KEYWORDS_A_PASSAGE * np.exp(idf[columns])) / 2)
    keyness = np.bincount(rows, ratios, len(owners)) / np.bincount(rows, None, len(owners)).clip(1)

    in_class = group.trust * (users / max(1, len(group.essays) - 1)) ** 2
    # A word of a short prompt counts as one that most of the class uses.
    asked = int(np.count_nonzero(group.asked))
    in_prompt = (group.asked[columns] > 0) * min(0.6, 6 / max(1, asked))
    subject = np.zeros(len(owners))
    np.maximum.at(subject, rows, idf[columns] * np.maximum(in_class, in_prompt))
    return keyness, subject


def _runs(bags: _Bags, owners: Ints) -> Ints:
    """Number the cells so that those of one essay in one column are alike."""
    keys = bags.columns * (owners[-1] + 1) + owners[bags.rows]
    return np.cumsum(np.diff(keys, prepend=keys[:1]) != 0)


def _phrases(essays: Sequence[Essay]) -> _Bags:
    """Return each paragraph's words, or Chinese characters, alone and in pairs."""
    numbers = defaultdict[str, int](count().__next__)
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
    rows, runs = bags.rows, _runs(bags, owners)
    paragraphs = np.bincount(runs)[runs]  # of the essay, that hold the word
    columns = bags.columns
    if idf is None:
        columns = np.cumsum(np.diff(columns, prepend=columns[:1]) != 0)
        idf = np.log((owners[-1] + 1 + _PRIOR_ESSAYS) / (np.bincount(columns, 1 / paragraphs) + 1))
    squares = (idf**2)[columns]
    own = np.bincount(rows, squares, len(owners))
    with_all = np.bincount(rows, squares * paragraphs, len(owners))
    rest = np.bincount(owners, with_all)[owners] - 2 * with_all + own
    return np.asarray(np.sqrt((with_all - own).clip(0) / np.sqrt((own * rest).clip(1e-6))))


def _whole_essays(group: _Class, prompt: Words | None) -> tuple[Floats, Floats]:
    """Return each essay's similarity to the task, and the strength of a note that it is off it."""
    size, (paragraphs, terms, counts) = len(group.essays), group.keywords
    bags = _Bags.of(group.owners[paragraphs].repeat(counts), terms.repeat(counts))
    weights = bags.counts * group.idf[bags.columns]
    weights /= np.sqrt(np.bincount(bags.rows, weights**2))[bags.rows]
    is_judged = np.bincount(bags.rows, minlength=size) > _FEWEST_KEYWORDS

    def similarity_to(vector: NDArray[Any]) -> Floats:
        return np.bincount(bags.rows, weights * vector[bags.columns], size).astype(float)

    members = np.flatnonzero(is_judged)[:: size // _MOST_COMPARED + 1]
    pairs = np.zeros((len(members) + 2, size))
    for row, member in zip(pairs, members, strict=False):
        is_own = bags.rows == member
        row[:] = similarity_to(np.bincount(bags.columns[is_own], weights[is_own], len(group.idf)))
        row[member] = 0
    # A subject that several classmates chose is one of the class's subjects.
    to_class = np.sort(pairs, axis=0)[-max(2, round(_NEAREST * len(members)))]
    to_prompt = similarity_to(normalised(group.asked * group.idf))
    similarity = to_prompt if prompt else to_class

    usual = np.median(to_class[members]) if len(members) >= _FEWEST_ESSAYS else 0
    if usual >= _THEME_SIMILARITY:
        # One can write about "Self-reliance" and never use the word, so classmates say more.
        by_paragraph, _ = _class_fit(group, np.ones(len(group.owners), np.bool_))
        owners = group.owners[paragraphs]
        totals = np.bincount(owners, by_paragraph[paragraphs], size)
        keyness = totals / np.bincount(owners, None, size).clip(1)
        is_off = keyness < np.median(keyness[members]) - _KEYNESS_MARGIN
        is_off &= to_prompt <= max(_ANSWER_SIMILARITY, _FAR * np.median(to_prompt[members]))
        return similarity, (is_off & is_judged) * 3 * (1 - to_class / usual / _FAR)
    if not prompt:
        return similarity, np.zeros(size)
    meanings = np.array([essay.paragraph_vectors.sum(axis=0) for essay in group.essays])
    meant = cosines(meanings, unit_vectors(prompt).sum(axis=0))
    is_off = is_judged & (to_prompt < _ANSWER_SIMILARITY) & (meant < _ANSWER_MEANING)
    is_telling = size < _FEWEST_ESSAYS or 1 - is_off.mean() >= _MOST_ANSWER
    return similarity, is_off * is_telling * 0.5


def _numbered(words: Iterable[str], numbers: defaultdict[str, int]) -> Ints:
    """Return each word's number. `numbers` gives a new word the next one."""
    return np.fromiter(map(numbers.__getitem__, words), np.int64)


def _rows(edges: Iterable[Ints]) -> Ints:
    """Number the runs between edges through all the lists, and return each item's run."""
    sizes = np.concatenate([np.diff(each) for each in edges])
    return np.repeat(np.arange(len(sizes)), sizes)
