"""Measure the method `llm`, with a server or with a model's recorded replies.

    python benchmarks/language_model.py accuracy DATA/unseen --replies FOLDER [--context 4000]
    python benchmarks/language_model.py accuracy DATA/unseen --llm URL --llm-model NAME
    python benchmarks/language_model.py training DATA/FILE.jsonl --replies FOLDER

With --replies, a prompt that has no reply yet is written to FOLDER/HASH.prompt. Have a model
answer each in HASH.reply, and run the command again.
"""

import argparse
import hashlib
import statistics
import warnings
from dataclasses import replace
from pathlib import Path

from corpora import Corpus, load_sets, markdown_table

import subtopic
from subtopic.llm.lines import estimate_tokens

LONGEST = 1000  # sentences, in a sampled document
SAMPLE_SIZES = {
    "en-advice": 20,
    "en-hope-in-source": 3,
    "en-medical-notes": 15,
    "en-ocw-lectures": 5,
    "en-oxide-and-friends": 3,
    "en-youtube-interviews": 3,
    "pt-essays": 20,
    "zh-literary": 10,
    "zh-newsletter": 10,
}
USUAL_SAMPLE_SIZE = 4
LABELLED = (10, 30)  # documents that the model cuts, to train on


class Recording:
    """A function from a prompt to its recorded reply, which counts the tokens of both."""

    def __init__(self, folder, count_tokens=estimate_tokens):
        self.folder, self.count_tokens = Path(folder), count_tokens
        self.folder.mkdir(exist_ok=True)
        self.tokens, self.missing = {}, set()

    def __call__(self, prompt):
        path = self.folder / hashlib.sha256(prompt.encode()).hexdigest()[:16]
        if not path.with_suffix(".reply").exists():
            path.with_suffix(".prompt").write_text(prompt, "utf-8")
            self.missing.add(path.name)
            return ""
        reply = path.with_suffix(".reply").read_text("utf-8")
        self.tokens[path.name] = self.count_tokens(prompt), self.count_tokens(reply)
        return reply


def sampled(corpus, most, samples):
    """A sample is the first few of every third document of under 1,000 sentences."""
    size = min(SAMPLE_SIZES.get(corpus.name, USUAL_SAMPLE_SIZE), most or LONGEST)
    documents = [document for document in corpus.test if len(document.units) < LONGEST]
    return replace(corpus, test=[d for start in samples for d in documents[start::3][:size]])


def accuracy(arguments, options):
    rows, scores, tokens, hours = [], [], {}, {}
    for corpus in load_sets(arguments.data):
        if arguments.sets and corpus.name not in arguments.sets:
            continue
        corpus = sampled(corpus, arguments.most, arguments.samples)
        counted = getattr(options["llm"], "tokens", {})
        counted.clear()
        with warnings.catch_warnings(record=True, action="always") as caught:
            found = corpus.score(corpus.segment(**options))
        shares = [w.message.fields["percent"] for w in caught if _is_fallback(w.message)]
        default = corpus.score(corpus.segment())
        scores.append([default.pk, default.f1, found.pk, found.f1])
        fallback = f"{sum(shares) / len(corpus.test):.0f}%"
        rows.append([f"`{corpus.name}`", len(corpus.test), *_pairs(scores[-1]), fallback])
        if counted and all(document.layout.cues for document in corpus.test):
            tokens.setdefault(corpus.lang, []).extend(counted.values())
            hours.setdefault(corpus.lang, []).extend(map(_hours, corpus.test))
    rows.append(["Mean", "", *_pairs(list(map(statistics.mean, zip(*scores, strict=True)))), ""])
    print(markdown_table(["Set", "Documents", "Default", "`llm`", "Left to the default"], rows))
    for lang, counts in tokens.items():
        sent, received = (sum(column) / sum(hours[lang]) for column in zip(*counts, strict=True))
        prompts = len(counts) / sum(hours[lang])
        print(f"An hour ({lang}): {prompts:.0f} prompts, {sent:,.0f} tokens, {received:,.0f} back")


def training(arguments, options):
    """The model cuts the first documents. What is trained on those is scored on the others."""
    documents = list(subtopic.read(arguments.data))
    chosen, rest = documents[: max(LABELLED)], Corpus("", [], documents[max(LABELLED) :])
    results = Corpus("", [], chosen).segment(scale=arguments.scale, **options)
    cut = [replace(d, boundaries=r.boundaries) for d, r in zip(chosen, results, strict=True)]
    if getattr(options["llm"], "missing", None):
        return
    rows = [["No model", rest.score(rest.segment(scale=arguments.scale))]]
    for name, labelled in (("the model's cuts", cut), ("the authors' cuts", chosen)):
        for size in LABELLED:
            model = subtopic.train(labelled[:size], breaks="given")
            rows.append([f"{size} documents with {name}", rest.score(rest.segment(model))])
    rows.append(["The language model, on its documents", Corpus("", [], chosen).score(results)])
    rows = [[name, *_pairs([score.pk, score.f1])] for name, score in rows]
    print(markdown_table([f"{len(rest.test)} other documents", "Pk / F1"], rows))


def _is_fallback(warning):
    return getattr(warning, "code", "") == "llm_fallback"


def _hours(document):
    return (document.layout.cues[-1].end_time - document.layout.cues[0].start_time) / 3600


def _pairs(values):
    return [f"{pk:.3f} / {f1:.3f}" for pk, f1 in zip(values[::2], values[1::2], strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("measure", choices=("accuracy", "training"))
    parser.add_argument("data")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--replies")
    source.add_argument("--llm")
    parser.add_argument("--llm-model")
    parser.add_argument("--context", type=int, default=100_000)
    parser.add_argument("--tokenizer", help="a tiktoken name, to count the tokens used")
    parser.add_argument("--sets", nargs="+")
    parser.add_argument("--most", type=int, help="documents in a sample of a set")
    parser.add_argument("--samples", type=int, nargs="+", choices=range(3), default=[0, 1])
    parser.add_argument("--scale", default="auto")
    arguments = parser.parse_args()
    llm = arguments.llm or Recording(arguments.replies)
    if arguments.replies and arguments.tokenizer:
        import tiktoken

        llm.count_tokens = lambda text: len(tiktoken.get_encoding(arguments.tokenizer).encode(text))
    options = {"llm": llm, "llm_model": arguments.llm_model, "llm_context": arguments.context}
    measure = accuracy if arguments.measure == "accuracy" else training
    measure(arguments, options | {"method": "llm"})
    if missing := getattr(llm, "missing", None):
        raise SystemExit(f"{len(missing)} prompts have no reply yet, so this measures nothing.")


if __name__ == "__main__":
    main()
