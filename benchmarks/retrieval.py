"""How much of each answer is retrieved, by chunker, at equal mean chunk length.

    python benchmarks/retrieval.py CORPORA [--bm25-only]

CORPORA/retrieval holds Chroma's chunking evaluation: corpora/*.md and questions_df.csv.
"""

import argparse
import csv
import json
import logging
import math
import warnings
from functools import partial
from itertools import pairwise
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from embeddings import ENGLISH, CachedEncoder
from langchain_text_splitters import RecursiveCharacterTextSplitter
from peers import Chonkie

import subtopic

TOP = 5
BUDGET = 4000  # characters read
METRICS = (f"Recall in {BUDGET:,} characters", f"Recall at {TOP}", "Precision", "IoU")


def subtopic_chunker(size):
    segmenter = subtopic.Segmenter(min_chars=size // 3, max_chars=size)
    return lambda text: [segment.text for segment in segmenter.segment(text).segments]


def recursive_chunker(size):
    return RecursiveCharacterTextSplitter(chunk_size=size, chunk_overlap=0).split_text


def chonkie_chunker(size):
    return Chonkie(chunk_size=size // 4, threshold=0.05).chunks


# Each is a function of a largest size, in about characters. The first is compared with the rest.
CHUNKERS = {
    "subtopic": subtopic_chunker,
    "LangChain recursive": recursive_chunker,
    "chonkie semantic": chonkie_chunker,
}


class Corpus:
    """The texts end to end, so that one offset places a chunk or an answer."""

    def __init__(self, folder, tuning):
        paths = sorted((folder / "corpora").glob("*.md"))
        self.texts = {path.stem: path.read_text(encoding="utf-8") for path in paths}
        self.text = "".join(self.texts.values())
        self.origins = {name: self.text.index(text) for name, text in self.texts.items()}
        with open(folder / "questions_df.csv", encoding="utf-8", newline="") as file:
            rows = [row for i, row in enumerate(csv.DictReader(file)) if (i % 3 == 0) == tuning]
        self.questions = [row["question"] for row in rows]
        self.answers = [self.answer_offsets(row) for row in rows]

    def answer_offsets(self, row):
        spans = [range(r["start_index"], r["end_index"]) for r in json.loads(row["references"])]
        return self.origins[row["corpus_id"]] + np.unique(np.concatenate(spans))

    def edges(self, chunker):
        """Return where chunks start and end. Whitespace that a chunker drops is given back."""
        edges = []
        for name, text in self.texts.items():
            starts, cursor = [], 0
            for chunk in filter(None, map(str.strip, chunker(text))):
                starts.append(text.index(chunk, cursor))
                cursor = starts[-1] + len(chunk)
            edges += [self.origins[name] + start for start in [0, *starts[1:]]]
        return np.array([*edges, len(self.text)])


def calibrate(corpus, make_chunker, mean_length):
    """Find the size at which a chunker's mean length is nearest the target, and its edges."""
    size, tried = int(1.4 * mean_length), {}
    while size not in tried and len(tried) < 10:
        edges = corpus.edges(make_chunker(size))
        error = math.log(np.diff(edges).mean() / mean_length)
        tried[size] = abs(error), size, edges
        if abs(error) > 0.005:
            size = round(size / math.exp(error))
    return min(tried.values(), key=lambda attempt: attempt[:2])[1:]


def bm25_scores(chunks, questions):
    options = {"stemmer": Stemmer.Stemmer("english"), "return_ids": False, "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize(chunks, **options), show_progress=False)
    return np.array([index.get_scores(words) for words in bm25s.tokenize(questions, **options)])


def dense_scores(encode, chunks, questions):
    return encode(questions) @ encode(chunks).T  # MiniLM's vectors have length one


def measure(corpus, edges, retriever):
    """Return a row of METRICS for each question."""
    chunks = [corpus.text[start:end] for start, end in pairwise(edges)]
    rows = []
    for scores, answer in zip(retriever(chunks, corpus.questions), corpus.answers, strict=True):
        ranked = np.argsort(-scores, kind="stable")
        starts, lengths = edges[ranked], np.diff(edges)[ranked]
        within_budget = np.clip(BUDGET - (np.cumsum(lengths) - lengths), 0, lengths)
        found, read = overlap(answer, starts[:TOP], lengths[:TOP]), lengths[:TOP].sum()
        rows.append(
            (
                overlap(answer, starts, within_budget) / len(answer),
                found / len(answer),
                found / read,
                found / (read + len(answer) - found),
            )
        )
    return np.array(rows)


def overlap(answer, starts, lengths):
    return (np.searchsorted(answer, starts + lengths) - np.searchsorted(answer, starts)).sum()


def paired_interval(differences):
    """Return the mean difference and its 95% interval, by a bootstrap over questions."""
    means = np.random.default_rng(0).choice(differences, (10_000, len(differences))).mean(axis=1)
    low, high = np.quantile(means, [0.025, 0.975])
    return f"{differences.mean():+.3f} ({low:+.3f} to {high:+.3f})"


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpora", type=Path, help="the folder that holds retrieval/")
    parser.add_argument("--lengths", type=int, nargs="+", default=[400, 800])
    parser.add_argument("--bm25-only", action="store_true", help="skip the slow embedding model")
    parser.add_argument(
        "--tuning", action="store_true", help="ask the third of the questions kept for settings"
    )
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", subtopic.SubtopicWarning)  # minima that yield
    logging.getLogger("bm25s").setLevel(logging.WARNING)
    corpus = Corpus(arguments.corpora / "retrieval", arguments.tuning)
    retrievers = {"BM25": bm25_scores}
    if not arguments.bm25_only:
        retrievers["MiniLM"] = partial(dense_scores, CachedEncoder(ENGLISH))

    print(f"{len(corpus.questions)} questions\n")
    header = ("Retriever", "Chunker", "Size", "Mean length", *METRICS, "subtopic's lead")
    print_row(*header)
    print_row(*["---"] * len(header))
    for length in arguments.lengths:
        chunkings = {name: calibrate(corpus, make, length) for name, make in CHUNKERS.items()}
        for retriever_name, retriever in retrievers.items():
            results = {name: measure(corpus, e, retriever) for name, (_, e) in chunkings.items()}
            for name, (size, edges) in chunkings.items():
                lead = results["subtopic"][:, 0] - results[name][:, 0]
                print_row(
                    *(retriever_name, name, size, f"{np.diff(edges).mean():.0f}"),
                    *(f"{value:.3f}" for value in results[name].mean(axis=0)),
                    "" if name == "subtopic" else paired_interval(lead),
                )


if __name__ == "__main__":
    main()
