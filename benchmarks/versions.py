"""Time whole commands beside an older checkout's, and print a Markdown table.

    python benchmarks/versions.py OLD_CHECKOUT CORPORA RETRIEVAL [--scale X] [--rounds N]

Compile the old checkout's kernels first, with `python setup.py build_ext --inplace`.
"""

import argparse
import compileall
import json
import lzma
import os
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import load_corpora, markdown_table
from processes import command, machine
from texts import raw_text, up_to, write_jsonl

import subtopic

CHUNKS = ["--format", "chunks", "--min-chars", 333, "--max-chars", 1000]
TITLES = ["--format", "jsonl", "--titles"]


def workloads(arguments, scratch):
    """Yield a name and a command line for each row."""
    size = 4e6 * arguments.scale
    for name in ("covidqa", "drcd"):
        with lzma.open(arguments.retrieval / name / "documents.jsonl.xz", "rt") as lines:
            texts = up_to(cycle([json.loads(line)["text"] for line in lines]), size)
        (folder := scratch / name).mkdir()
        for number, text in enumerate(texts):
            (folder / f"{number}.md").write_text(text, "utf-8")
        yield f"`--format chunks`, {name}", ["segment", folder, *CHUNKS]
        yield f"`--titles`, {name}", ["segment", folder, *TITLES]
    for corpus in load_corpora(arguments.corpora, ("en-essays", "zh-essays")):
        essays = list(map(raw_text, corpus.train + corpus.test))
        many = write_jsonl(scratch / f"{corpus.name}.jsonl", up_to(cycle(essays), size))
        yield f"no options, {corpus.name}", ["segment", many, "--format", "jsonl"]
        yield f"`--format chunks`, {corpus.name}", ["segment", many, *CHUNKS]
        yield f"`--titles`, {corpus.name}", ["segment", many, *TITLES]
        some = write_jsonl(scratch / f"{corpus.name}-class.jsonl", essays[:300])
        yield f"`check`, 300 of {corpus.name}", ["check", some, "--format", "json"]
        (long := scratch / f"{corpus.name}.txt").write_text("\n\n".join(up_to(essays, 158e3)))
        yield f"`check`, 158 KB of {corpus.name} as one", ["check", long, "--format", "json"]


def seconds(source, arguments):
    os.environ["PYTHONPATH"] = str(source)
    return command(*arguments).processor


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("old", "corpora", "retrieval"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the 4 MB of text")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="the rows whose names hold this")
    arguments = parser.parse_args()
    sources = (arguments.old.resolve() / "src", Path(subtopic.__file__).parents[1])
    for source in sources:
        compileall.compile_dir(source, quiet=1)  # as pip does on installing
    rows = []
    with TemporaryDirectory() as scratch:
        for name, line in workloads(arguments, Path(scratch)):
            if arguments.only in name:
                turns = [[seconds(each, line) for each in sources] for _ in range(arguments.rounds)]
                old, new = map(min, zip(*turns, strict=True))  # a busy machine only adds time
                rows.append([name, f"{old:.2f}", f"{new:.2f}", f"{old / new:.2f}"])
    print(f"{machine()}\n\n{markdown_table(['', 'Old, seconds', 'Seconds', 'Speed-up'], rows)}")


if __name__ == "__main__":
    main()
