"""Small corpora with given keywords. A document is a list of units, a unit a list of words."""

import random

from subtopic import Document
from subtopic.model import Counts
from subtopic.text import analyze

WORKED_EXAMPLE = [["a", "b", "a"], ["a", "c"], ["b"], ["d"]]


def random_units(rng, units, vocabulary=30, longest=6):
    """Words follow Zipf's law, and some units are empty."""
    words = [f"w{rank}" for rank in range(vocabulary)]
    weights = [1 / (rank + 1) for rank in range(vocabulary)]
    return [rng.choices(words, weights, k=rng.randint(0, longest)) for _ in range(units)]


def random_corpus(seed, documents=6, units=12, **shape):
    rng = random.Random(seed)
    return [random_units(rng, rng.randint(1, units), **shape) for _ in range(documents)]


def document_of(units, **fields):
    sentences = [" ".join(["so", *unit])[:60] + "." for unit in units]
    return Document.from_sentences(sentences, words=units, lang="en", **fields)


def analysis_of(units):
    return analyze(document_of(units))


def counts_of(corpus, **options):
    return Counts.of([analysis_of(units).words for units in corpus], **options)


SUBTOPICS = (
    "harbour ledger orchard violin kettle glacier sermon wallet pigeon marble tunnel ribbon",
    "ferry invoice plough choir saucer volcano verdict helmet spider copper ladder blanket",
    "anchor budget barley melody oven desert treaty pillow salmon granite bridge button",
    "sailor pension meadow concert spoon island riddle mirror rabbit timber chimney carpet",
)
FILLERS = "table window letter candle paper corner morning street"


def themed_corpus(seed, documents):
    """A document has the subtopics in order and repeats no word, so only a corpus ties them."""
    rng, corpus = random.Random(seed), []
    for number in range(documents):
        sentences, boundaries = [], []
        for words in SUBTOPICS:
            boundaries.append(len(sentences))
            unused = rng.sample(words.split(), 12)
            for _ in range(rng.randint(3, 6)):
                chosen = rng.sample([unused.pop(), unused.pop(), rng.choice(FILLERS.split())], 3)
                sentences.append("The {} and the {} are by the {}.".format(*chosen))
        fields = {"id": str(number), "boundaries": boundaries[1:], "lang": "en"}
        corpus.append(Document.from_sentences(sentences, **fields))
    return corpus
