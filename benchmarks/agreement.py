"""How well people who cut the same text agree with each other, and with the default method."""

import json
import lzma
from itertools import combinations
from pathlib import Path

from corpora import markdown_table

import subtopic


def agreement_table(folder):
    rows = []
    for path in sorted(Path(folder).glob("*.jsonl.xz")):
        readers, ours = [], []
        for record in map(json.loads, lzma.decompress(path.read_bytes()).splitlines()):
            sentences, marks = record["sentences"], [*record["annotations"].values()]
            found = subtopic.segment(subtopic.Document.from_sentences(sentences)).boundaries
            readers += [(sentences, *pair) for pair in combinations(marks, 2)]
            ours += [(sentences, gold, found) for gold in marks]
        rows.append([path.name.partition(".")[0], _cell(readers), _cell(ours)])
    return markdown_table(["Pk / F1", "Two readers", "A reader and the default"], rows)


def _cell(comparisons):
    gold = [
        subtopic.Document.from_sentences(sentences, id=index, boundaries=boundaries)
        for index, (sentences, boundaries, _) in enumerate(comparisons)
    ]
    found = [{"id": index, "boundaries": [*cuts]} for index, (*_, cuts) in enumerate(comparisons)]
    scores = subtopic.evaluate(gold, found)
    return f"{scores.pk:.2f} / {scores.f1:.2f}"
