"""How fast each system turns raw text into lines of JSON. speed.py prints the tables."""

import json
import multiprocessing
import time
from collections import deque
from functools import partial
from statistics import median
from typing import NamedTuple

from embeddings import ENGLISH, MULTILINGUAL, CachedEncoder
from peers import Chonkie, LangChain, TextTiling
from texts import raw_text, up_to

import subtopic
from subtopic.text import analyze
from subtopic.writers.json import to_json

FLOOR = "floor: sentences and keywords alone"
DEFAULT = "**subtopic**, marked model"
COLD = "subtopic, no model"
ONE_BY_ONE = "subtopic, marked model, a call for each text"
FUZZY = "subtopic, `fuzzy`"
CHONKIE = "chonkie `SemanticChunker`"
BY_PARAGRAPH = "chonkie, not told the Chinese sentence ends"
TEXTTILING = "NLTK TextTiling"
LANGCHAIN = "LangChain `SemanticChunker`, MiniLM"


class Effort(NamedTuple):
    size: float  # bytes of text
    rounds: int


EFFORTS = dict.fromkeys(
    [FLOOR, DEFAULT, CHONKIE, BY_PARAGRAPH, COLD, ONE_BY_ONE, FUZZY], Effort(1e6, 5)
)
EFFORTS |= {TEXTTILING: Effort(1e5, 1), LANGCHAIN: Effort(2e4, 1)}
ONLY_IN = {BY_PARAGRAPH: "zh", TEXTTILING: "en"}  # TextTiling reads only the letters a to z


class UncachedEncoder(CachedEncoder):
    def __call__(self, texts):
        return self.compute(texts)


def system(name, lang, model_path):
    """Return a function from a text to a line of JSON."""
    if name == FLOOR:
        return lambda text: analyze(subtopic.Document(text))
    if name == ONE_BY_ONE:
        segmenter = subtopic.Segmenter(subtopic.load(model_path))
        return lambda text: to_json(segmenter.segment(text).to_dict())
    if name == LANGCHAIN:
        # Its own pattern finds no sentences in Chinese, and would leave it nothing to do.
        splitting = {"sentence_split_regex": "(?<=[。！？])"} if lang == "zh" else {}
        peer = LangChain(UncachedEncoder(ENGLISH if lang == "en" else MULTILINGUAL), **splitting)
    elif name == BY_PARAGRAPH:
        peer = Chonkie(delim=list(Chonkie.OWN_ENDS))
    else:
        peer = Chonkie() if name == CHONKIE else TextTiling()
    return lambda text: json.dumps({"chunks": peer.chunks(text)}, ensure_ascii=False)


def in_bulk(name, lang, model_path):
    """Return a function from a list of texts to their lines of JSON."""
    if name not in (DEFAULT, COLD, FUZZY):
        return partial(map, system(name, lang, model_path))
    model = None if name == COLD else subtopic.load(model_path)
    segmenter = subtopic.Segmenter(model, method="fuzzy" if name == FUZZY else "hybrid")
    return lambda texts: (to_json(result.to_dict()) for result in segmenter.segment_many(texts))


def passes(name, lang, model_path, warm_up, texts):
    """Return the MB a second of two passes: systems remember the words that they have met."""
    cut, rates = in_bulk(name, lang, model_path), []
    list(cut([warm_up]))
    for _ in range(2):
        start = time.process_time()
        deque(cut(texts), maxlen=0)
        rates.append(len("".join(texts).encode()) / 1e6 / (time.process_time() - start))
    return rates


def rates(corpus, model_path, scale):
    """Return each pass's median rates. Systems take turns, so a slow minute slows them all."""
    texts = list(map(raw_text, corpus.test))
    # Models and dictionaries load outside the timing, those for Traditional and rare characters
    # too. Some English articles quote Chinese.
    warm_up = raw_text(corpus.train[0])[:2000] + " 圖書館〇龘。"
    found = {name: [] for name in EFFORTS if ONLY_IN.get(name, corpus.lang) == corpus.lang}
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for turn in range(EFFORTS[DEFAULT].rounds):
            for name in (name for name in found if turn < EFFORTS[name].rounds):
                sample = up_to(texts, EFFORTS[name].size * scale)
                arguments = name, corpus.lang, model_path, warm_up, sample
                found[name].append(fresh.apply(passes, arguments))
    return [{name: median(r[which] for r in found[name]) for name in found} for which in (0, 1)]
