"""How much of each answer is retrieved, by chunker, at equal mean chunk length.

    python benchmarks/retrieval.py FOLDER [--retrievers BM25 MiniLM] [--every N] [--bf16]

FOLDER has a folder for each set, with documents.jsonl.xz and questions.jsonl.xz.
"""

import argparse
import math
import sys
import warnings
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from corpora import markdown_table
from embeddings import ENGLISH, MULTILINGUAL, CachedEncoder
from langchain_text_splitters import RecursiveCharacterTextSplitter
from retrieval_sets import SETS, RetrievalSet, bm25, dense

import subtopic
from subtopic.chunks import chunk_records, rescore
from subtopic.chunks.labels import Labels

HITS = 50  # asked of the index
BASELINE = "LangChain's recursive splitter"


def ours(document, size):
    result = subtopic.segment(document, min_chars=size // 3, max_chars=size, embed_text=True)
    return chunk_records(result)


def recursive(document, size):
    """The whitespace that the splitter drops is counted as read, as it is for ours."""
    text, starts, cursor = document.text, [], 0
    pieces = RecursiveCharacterTextSplitter(chunk_size=size, chunk_overlap=0).split_text(text)
    for piece in pieces:
        starts.append(text.index(piece, cursor))
        cursor = starts[-1] + len(piece)
    return [
        {"document": document.id, "index": i, "start": start, "end": end, "text": text[start:end]}
        for i, (start, end) in enumerate(pairwise([0, *starts[1:], len(text)]))
    ]


def calibrate(data, chunker, size):
    """Return the size whose chunks' mean length is nearest the set's, and those chunks."""
    length, tried = sum(len(document.text) for document in data.documents), {}
    while size not in tried and len(tried) < 8:
        chunks = [chunk for document in data.documents for chunk in chunker(document, size)]
        error = math.log(length / len(chunks) / data.mean_length)
        tried[size] = abs(error), size, chunks
        if abs(error) > 0.01:
            size = round(size / math.exp(error))
    return min(tried.values(), key=lambda attempt: attempt[:2])[1:]


def bare(chunks):
    return [chunk | {"embed_text": chunk["text"]} for chunk in chunks]


def headed(data, chunks):
    """Index each chunk with the title and the headings that ours would get."""
    labels = {document.id: Labels(document) for document in data.documents}
    paths = (labels[c["document"]].of(c["start"], c["end"]).path for c in chunks)
    return [
        chunk | {"embed_text": f"{' > '.join(path)}\n{chunk['text']}".lstrip()}
        for chunk, path in zip(chunks, paths, strict=True)
    ]


def systems(data, step):
    """Return each system's chunks, and whether its hits are rescored."""
    their_size, theirs = calibrate(data, recursive, int(1.38 * data.mean_length))
    our_size, own = calibrate(data, ours, int(1.66 * data.mean_length))
    print(f"{data.name}: sizes {their_size} and, for ours, {our_size}", file=sys.stderr)
    kept = data.keep_every(step)
    theirs, own = ([c for c in chunks if c["document"] in kept] for chunks in (theirs, own))
    return {
        BASELINE: (bare(theirs), False),
        "with the title and headings": (headed(data, theirs), False),
        "with those, and `rescore`": (headed(data, theirs), True),
        "subtopic's `text`": (bare(own), False),
        "its `text`, with the title and headings": (headed(data, own), False),
        "its `embed_text`": (own, False),
        "its `embed_text`, and `rescore`": (own, True),
    }


def recalls(data, chunks, is_rescored, retriever):
    """Return the recall for each question."""
    found = []
    for question, (places, scores) in zip(
        data.questions, data.search(chunks, retriever), strict=True
    ):
        best = np.argsort(-scores, kind="stable")[:HITS]
        hits = [(chunks[places[hit]], scores[hit]) for hit in best]
        ranked = (chunk for chunk, _ in (rescore(hits) if is_rescored else hits))
        found.append(data.recall(question, ranked))
    return np.array(found)


def lead(by_set, baselines):
    """Return the mean over sets of the difference, and its 95% interval over questions."""
    rng, differences = np.random.default_rng(0), list(map(np.subtract, by_set, baselines))
    means = np.mean([rng.choice(d, (2000, len(d))).mean(axis=1) for d in differences], axis=0)
    low, high = np.quantile(means, [0.025, 0.975])
    return f"{np.mean([d.mean() for d in differences]):+.3f} ± {(high - low) / 2:.3f}"


def table(title, sets, results):
    """`results` has for each system the recalls of each set."""
    rows, baselines = [], results[BASELINE]
    for system, by_set in results.items():
        means = [found.mean() for found in by_set]
        cells = [f"{mean:.3f}" for mean in (*means, np.mean(means))]
        rows.append([system, *cells, "" if system == BASELINE else lead(by_set, baselines)])
    pairs = zip(results["its `embed_text`"], baselines, strict=True)
    rows.append(["Lead of `embed_text`", *(lead([a], [b]) for a, b in pairs), "", ""])
    header = [title, *(f"`{data.name}`" for data in sets), "Mean", "Lead"]
    held_out = [np.array([question["held_out"] for question in data.questions]) for data in sets]
    if not all(map(any, held_out)):
        return markdown_table(header, rows)
    own, theirs = (map(np.compress, held_out, results[s]) for s in ("its `embed_text`", BASELINE))
    return f"{markdown_table(header, rows)}\n\nOn the held-out questions: {lead(own, theirs)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--retrievers", nargs="+", choices=["BM25", "MiniLM"], default=["BM25"])
    parser.add_argument("--tuning", action="store_true", help="ask only every third question")
    parser.add_argument("--every", type=int, default=1, help="index only every Nth document")
    parser.add_argument("--bf16", action="store_true", help="embed in bfloat16, which is quicker")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", subtopic.SubtopicWarning)  # minima that yield
    encoder = cache(partial(CachedEncoder, bf16=arguments.bf16))

    results = {name: {} for name in arguments.retrievers}
    sets = [RetrievalSet(arguments.folder / name, arguments.tuning) for name in arguments.sets]
    for data in sets:
        for system, (chunks, is_rescored) in systems(data, arguments.every).items():
            if "BM25" in results:
                found = recalls(data, chunks, is_rescored, bm25)
                results["BM25"].setdefault(system, []).append(found)
            # Each further way to index the chunks would cost as much again in embeddings.
            if "MiniLM" in results and "`text`" not in system:
                retriever = partial(dense, encoder(MULTILINGUAL if data.is_chinese else ENGLISH))
                found = recalls(data, chunks, is_rescored, retriever)
                results["MiniLM"].setdefault(system, []).append(found)
    print("\n\n".join(table(name, sets, found) for name, found in results.items()))


if __name__ == "__main__":
    main()
