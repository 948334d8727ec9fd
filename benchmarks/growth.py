"""Measure how time and memory grow with the input, and print Markdown tables.

    python benchmarks/growth.py CORPORA [--only PART]... [--lang en|zh]... [--scale X]

Each figure is a whole process on one thread. Its processor time is given less that of the same
command on a few kilobytes, since start-up would flatter the ratios.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import load_corpora, markdown_table
from processes import command, machine
from texts import varied_texts, write_jsonl

SOURCES = {"en": ("en-essays", "en-wiki"), "zh": ("zh-essays", "zh-essays-junior", "zh-hant-wiki")}
HEADER = ["", "MB of text", "Seconds", "Ratio", "Peak MB"]
FEW_KILOBYTES = 0.004  # MB


def document(corpora, scale, scratch):
    """One long document."""
    paths = {}
    for size in (FEW_KILOBYTES, scale, 10 * scale):
        paths[size] = scratch / f"{size}.txt"
        text = "\n\n".join(varied_texts(corpora, size * 1e6)).encode()[: int(size * 1e6)]
        paths[size].write_text(text.decode(errors="ignore"), "utf-8")
    for flags in ("", "--segments 2", "--segments 200", "--min-chars 300 --max-chars 1500"):
        label = f"`{flags}`" if flags else "default"
        yield compare(label, paths, "segment", "--format=jsonl", *flags.split())


def stream(corpora, scale, scratch):
    """Segmenting many documents from one JSONL file."""
    yield compare("segment", jsonl_files(corpora, 3 * scale, scratch), "segment", "--format=jsonl")


def training(corpora, scale, scratch):
    """Training on one JSONL file, with its paragraphs as breaks."""
    paths = jsonl_files(corpora, 10 * scale, scratch)
    yield compare("train", paths, "train", "--output", scratch / "model")


def jsonl_files(corpora, smaller, scratch):
    return {
        size: write_jsonl(scratch / f"{size}.jsonl", varied_texts(corpora, size * 1e6))
        for size in (FEW_KILOBYTES, smaller, 10 * smaller)
    }


def compare(label, paths, *arguments):
    def cost(size):
        """The best of five where a run is so short that noise would decide the ratio."""
        runs = [command(*arguments, paths[size]) for _ in range(5 if size <= 1 else 1)]
        return min(runs, key=lambda run: run.processor)

    _, smaller, larger = paths
    startup, small, large = map(cost, paths)
    first, second = small.processor - startup.processor, large.processor - startup.processor
    return [
        label,
        f"{smaller:g} → {larger:g}",
        f"{first:.2f} → {second:.2f}",
        f"{second / first:.1f}",
        f"{small.megabytes:.0f} → {large.megabytes:.0f}",
    ]


def main():
    parts = {part.__name__: part for part in (document, stream, training)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="the folder of corpora")
    parser.add_argument("--only", action="append", choices=parts)
    parser.add_argument("--lang", action="append", choices=SOURCES)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the amounts of text")
    arguments = parser.parse_args()
    langs = arguments.lang or SOURCES
    sources = {lang: load_corpora(arguments.corpora, SOURCES[lang]) for lang in langs}
    print(f"{machine()}\n")
    with TemporaryDirectory() as scratch:
        for name in arguments.only or parts:
            rows = [
                [f"{lang}, {label}", *cells]
                for lang, corpora in sources.items()
                for label, *cells in parts[name](corpora, arguments.scale, Path(scratch))
            ]
            print(
                f"## {name}\n\n{parts[name].__doc__}\n\n{markdown_table(HEADER, rows)}", flush=True
            )


if __name__ == "__main__":
    main()
