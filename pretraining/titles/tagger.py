"""A small English tagger, taught by spaCy's `en_core_web_sm` on a sample of the open prose."""

import random
import re
from pathlib import Path

import numpy as np

from pretraining.library import records
from pretraining.titles.networks import fit
from subtopic.document import Document
from subtopic.text import analyze
from subtopic.text.keywords import find_words
from subtopic.text.language import load_language
from subtopic.text.lexicon import Lexicon
from subtopic.titles.network import Network, Rows
from subtopic.titles.tagging import LEARNED, ending_of, tagger_inputs
from subtopic.titles.tagging_kernel import ENDINGS, SHAPES, shapes_of

TEACHER = "en_core_web_sm"
CHARACTERS = 120_000  # from each source, and four times as many from speech and from science
_TAGS = {"NNP": "P", "NN": "N", "JJ": "A", "VBN": "E", "VBG": "G", "VBP": "V", "VBD": "v"}
_TAGS |= {"VBZ": "v", "VB": "V", "CD": "#", "IN": "I", "TO": "I"}


def tagged_sentences(data: Path) -> list[list[tuple[str, str]]]:
    """Return our own tokens, each with the teacher's tag."""
    import spacy

    teacher = spacy.load(TEACHER, enable=["tok2vec", "tagger"])
    sentences = []
    for parsed in teacher.pipe(_sample(data), batch_size=64):
        text = parsed.text
        tags = np.full(len(text), "x")
        for word in parsed:
            tag = _TAGS.get(word.tag_[:3]) or _TAGS.get(word.tag_[:2], "x")
            tags[word.idx : word.idx + len(word)] = "." if word.is_punct else tag
        spans = find_words(text, np.array([0, len(text)]), load_language("en")).spans
        sentences.append([(text[start:end], str(tags[start])) for start, end in spans.tolist()])
    return sentences


def _sample(data: Path):
    rng = random.Random(0)
    for path in sorted(data.glob("prose/en-*.xz")):
        lines = [line for record in records(path) for line in record["text"].split("\n\n")]
        rng.shuffle(lines)
        left = CHARACTERS * (4 if re.search("spoken|science|encyclopedia", path.name) else 1)
        while lines and left > 0:
            if not (line := lines.pop()[:2000]).startswith("#"):
                left -= len(line)
                yield from filter(None, analyze(Document(line, lang="en")).unit_texts())


def fit_tagger(sentences: list[list[tuple[str, str]]], rows: Rows) -> Network:
    """One sentence in five loses its capitals and marks, as automatic captions do."""
    words, tags = [], []
    for number, sentence in enumerate(sentences):
        is_bare = number % 5 == 0
        if is_bare:
            sentence = [(word.lower(), tag) for word, tag in sentence if tag != "."]
        words += [word for word, _ in sentence] + [""]
        tags += [LEARNED.index(tag) for _, tag in sentence]
    edges = np.cumsum([0, *map(len, words)])
    shapes = shapes_of("".join(words), np.column_stack((edges[:-1], edges[1:])))
    lexicon = Lexicon(load_language("en"))
    forms = [word and lexicon.read(word)[0] for word in words]
    endings = np.array([*map(ending_of, forms)])
    return fit(
        tagger_inputs(shapes, endings, rows.of(forms), np.flatnonzero(shapes)),
        np.array(tags),
        rows=SHAPES + ENDINGS + len(rows) + 1,
        width=8,
        hidden=96,
        epochs=4,
    )
