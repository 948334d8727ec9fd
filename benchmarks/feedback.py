"""Measure the notes of `subtopic check`: plant faults in essays, and count what it finds.

python benchmarks/feedback.py DATA [--fit] [--essays FILE]...

DATA holds corpora/, marks/ and tuning/. With --fit, the thresholds that ship are first set anew,
on other essays than those reported on. Do that whenever the default method changes.
"""

import argparse
import json
import lzma
import random
import re
from collections import defaultdict
from itertools import accumulate, chain, islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from corpora import load_corpora, markdown_table

import subtopic
from subtopic.feedback.checking import pipeline_for, weigh
from subtopic.feedback.essays import Essay
from subtopic.feedback.findings import THRESHOLDS

CLASS_SIZE, SMALLEST_CLASS, MOST_ESSAYS = 30, 15, 360
# The shares that get a note, and a strong one: of untouched paragraphs for the first, else essays.
SHARES = {
    "two_subjects": (0.045, 0.015),
    "needless_break": (0.1, 0.02),
    "disordered": (0.03, 0.005),
    "off_topic": (0.015, 0.003),
}
# The Chinese essays have no common theme to go by, and their weakest notes were mostly unfair.
CHINESE_SHARES = SHARES | {"two_subjects": (0.04, 0.015), "off_topic": (0.04, 0.005)}
UNJUDGED = -99
ELECTORAL_COLLEGE = (
    "Should the Electoral College be kept, or the president be elected by popular vote?"
)
AIR_TRAVEL = "Should governments reduce air travel to stop pollution and global warming?"
CHINESE_THEMES = (
    "梦|理想 挫折|磨难|逆境 诚信|诚实 幸福|快乐 成功 自信|相信 宽容|包容 坚持|放弃 生命"
)
PLAIN = pipeline_for()


class Group(NamedTuple):
    """A class. An essay is a list of paragraphs, and a paragraph a list of sentences."""

    essays: list
    prompt: str | None = None


def records(path):
    opener = lzma.open if Path(path).suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def paragraphs_of(document):
    essay = Essay.of(document, PLAIN)
    return [essay.sentences[start:end] for start, end in essay.paragraphs]


def document_of(paragraphs):
    breaks = list(accumulate(map(len, paragraphs)))[:-1]
    return subtopic.Document.from_sentences([*chain(*paragraphs)], boundaries=breaks)


def classes(documents, prompt=None, most=MOST_ESSAYS):
    essays = [*map(paragraphs_of, islice(documents, most))]
    groups = (essays[start : start + CLASS_SIZE] for start in range(0, len(essays), CLASS_SIZE))
    return [Group(group, prompt) for group in groups if len(group) >= SMALLEST_CLASS]


def by_prompt(path):
    """Return the classes on each prompt, from records with `text` and `prompt`."""
    texts = defaultdict(list)
    for record in records(path):
        texts[record["prompt"]].append(subtopic.Document(record["text"]))
    return [classes(texts[prompt], prompt, 2 * CLASS_SIZE) for prompt in sorted(texts)]


def by_theme(path):
    """Return a class for each theme that many Chinese essays' titles name."""
    essays, groups = records(path), []
    for theme in CHINESE_THEMES.split():
        texts = (essay["text"] for essay in essays if re.search(theme, essay["prompt"]))
        groups += classes(map(subtopic.Document, texts), most=CLASS_SIZE)
    return groups


def evidence_on(essays, pipeline=PLAIN, prompt=None):
    return weigh([Essay.of(document_of(essay), pipeline) for essay in essays], pipeline, prompt)


def notes_on(essays, pipeline=PLAIN, prompt=None):
    return [evidence.findings() for evidence in evidence_on(essays, pipeline, prompt)]


def fit(corpora, english):
    """Set each threshold so that its share of the untouched places gets the note."""
    trials = [("corpus", "en", PLAIN, english)]
    for corpus in corpora:
        trials.append(("corpus", corpus.lang, PLAIN, classes(corpus.train)))
        model = subtopic.train(corpus.train[1::2])
        trials.append(("marked", corpus.lang, pipeline_for(model), classes(corpus.train[::2])))
    scores = defaultdict(list)
    for setting, lang, pipeline, groups in trials:
        for evidence in chain(*(evidence_on(group.essays, pipeline) for group in groups)):
            candidates = list(evidence.candidates()) if evidence.scored else []
            for kind in SHARES:
                found = [max(each.score, UNJUDGED) for each in candidates if each.kind == kind]
                count = len(evidence.essay.paragraphs) if kind == "two_subjects" else 1
                scores[setting, lang, kind] += sorted(found + [UNJUDGED] * count)[::-1][:count]
    table = defaultdict(lambda: defaultdict(dict))
    for setting, lang, kind in scores:
        is_off_topic = kind == "off_topic"  # which no model bears on
        values = scores["corpus" if is_off_topic else setting, lang, kind]
        shares = (CHINESE_SHARES if lang == "zh" else SHARES)[kind]
        table[setting][lang][kind] = np.quantile(values, 1 - np.array(shares)).round(4).tolist()
    THRESHOLDS.write_text(json.dumps(table, indent=1, sort_keys=True) + "\n")


def merged(essay, rng):
    """Return the essay, the number of the spoilt paragraph, and the sentence at the fault."""
    at = rng.randrange(1, len(essay))
    spoilt = [*essay[: at - 1], essay[at - 1] + essay[at], *essay[at + 1 :]]
    return spoilt, at, sum(map(len, essay[:at]))


def split(essay, rng):
    at, cut = rng.choice([(at, cut) for at, p in enumerate(essay) for cut in range(1, len(p))])
    spoilt = [*essay[:at], essay[at][:cut], essay[at][cut:], *essay[at + 1 :]]
    return spoilt, at + 2, sum(map(len, essay[:at])) + cut


def shuffled(essay, rng):
    dealt = iter(rng.sample([*chain(*essay)], sum(map(len, essay))))
    return [[*islice(dealt, len(paragraph))] for paragraph in essay], None, 0


def found(groups, spoil, kind):
    """Return how often the fault has its note, and how often that names the very sentence."""
    rng, hits = random.Random(0), []
    for group in groups:
        faults = [spoil(e, rng) for e in group.essays if 1 < len(e) < sum(map(len, e))]
        checked = notes_on([essay for essay, _, _ in faults])
        for (essay, paragraph, sentence), notes in zip(faults, checked, strict=True):
            right = [note for note in notes if (note.kind, note.paragraph) == (kind, paragraph)]
            starts = [place.start for note in right for place in note.places]
            hits.append((bool(right), document_of(essay).units[sentence][0] in starts))
    return np.mean(hits, axis=0)


def paragraph_row(groups):
    notes = [each for group in groups for each in notes_on(group.essays)]
    paragraphs = sum(len(essay) for group in groups for essay in group.essays)
    count = [note.kind for each in notes for note in each].count
    return [
        *found(groups, merged, "two_subjects"),
        count("two_subjects") / paragraphs,
        found(groups, split, "needless_break")[0],
        count("needless_break") / (paragraphs - len(notes)),
        found(groups, shuffled, "disordered")[0],
        count("disordered") / len(notes),
        fmean(map(bool, notes)),
    ]


def off_topic_row(groups, others, *, prompted):
    """Put a paragraph on another theme into every essay; and two such essays into each class."""

    def noted(essays, group):
        checked = notes_on(essays, prompt=group.prompt if prompted else None)
        return [{note.paragraph for note in notes if note.kind == "off_topic"} for notes in checked]

    rng, paragraphs, whole, untouched = random.Random(0), [], [], []
    for group in groups:
        essays = group.essays
        donors = [
            e
            for each in others
            if not each.prompt or each.prompt != group.prompt
            for e in each.essays
        ]
        strays = [paragraph for essay in donors for paragraph in essay[1:-1] if len(paragraph) > 1]
        places = [rng.randint(1, max(1, len(essay) - 1)) for essay in essays]
        planted = [
            [*e[:at], rng.choice(strays), *e[at:]] for e, at in zip(essays, places, strict=True)
        ]
        paragraphs += [
            at + 1 in each for at, each in zip(places, noted(planted, group), strict=True)
        ]
        checked = noted(essays + (rng.sample(donors, 2) if group.prompt else []), group)
        untouched += checked[: len(essays)]
        whole += [None in each for each in checked[len(essays) :]]
    return [fmean(paragraphs), fmean(whole) if whole else None, fmean(map(bool, untouched))]


def percentages(shares):
    return ["" if s is None else f"{s:.1%}" if s < 0.1 else f"{s:.0%}" for s in shares]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fit", action="store_true", help="first rewrite thresholds.json")
    parser.add_argument(
        "--essays", type=Path, action="append", default=[], help="more, with `text` and `prompt`"
    )
    arguments = parser.parse_args()
    corpora = load_corpora(
        arguments.data / "corpora", ["en-essays", "zh-essays", "zh-essays-junior"]
    )
    ellipse = by_prompt(arguments.data / "marks/en-ellipse.jsonl.xz")
    realec = classes(subtopic.read(arguments.data / "tuning/en-essays-realec.jsonl.xz"), AIR_TRAVEL)
    if arguments.fit:
        fit(corpora, [*chain(*ellipse[::2]), *realec[:3]])

    english, chinese, junior = corpora
    learners, themeless = [*chain(*ellipse[1::2])], classes(chinese.train)
    sets = {  # each with the classes that lend it paragraphs on other themes
        english.name: (classes(english.test, ELECTORAL_COLLEGE), learners),
        "en-ellipse": (learners, learners),
        "en-essays-realec": (realec[3:], learners),
        **{path.stem: ([*chain(*by_prompt(path))],) * 2 for path in arguments.essays},
        chinese.name: (classes(chinese.test), themeless),
        junior.name: (classes(junior.test), themeless),
        "zh-essays by theme": (by_theme(arguments.data / "marks/zh-essays.jsonl.xz"), themeless),
    }
    header = ["Essays", "Task given", "Stray paragraphs found", "Stray essays found"]
    rows = [
        [name, "yes" if prompted else "no", *percentages(off_topic_row(*pair, prompted=prompted))]
        for name, pair in sets.items()
        for prompted in (False, True)[: 1 + bool(pair[0][0].prompt)]
    ]
    print(markdown_table([*header, "Untouched essays with the note"], rows))
    header = ["Essays", "Merged: found", "at the right sentence", "Untouched paragraphs noted"]
    header += ["Split: found", "Untouched breaks noted", "Shuffled: found"]
    header += ["Untouched essays called disordered", "Untouched essays with any note"]
    rows = [[name, *percentages(paragraph_row(groups))] for name, (groups, _) in sets.items()]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
