"""Time subtopic beside its peers, and print Markdown tables.

python benchmarks/speed.py CORPORA [--only PART]... [--scale X]
"""

import argparse
import compileall
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from processes import ONE_THREAD, command, machine, python

os.environ |= ONE_THREAD  # before numpy loads

from corpora import load_corpora, markdown_table
from texts import raw_text, varied_texts, write_jsonl
from throughput import CHONKIE, DEFAULT, EFFORTS, FLOOR, rates

import subtopic

CORPORA = ("zh-essays", "en-essays", "en-wiki")
PASSES = ("*First pass*", "*Second pass*")


def throughput(corpora, arguments, scratch):
    """MB of raw text a second of processor time, on one thread; in brackets, times chonkie's."""
    measured = [rates(corpus, saved(corpus, scratch), arguments.scale) for corpus in corpora]
    rows = []
    for title, columns in zip(PASSES, zip(*measured, strict=True), strict=True):
        rows.append([title, *[""] * len(columns)])
        for name in EFFORTS:
            cells = (
                f"{c[name]:.3g} ({c[name] / c[CHONKIE]:.3g})" if name in c else "–" for c in columns
            )
            rows.append([name, *cells])
        over_floor = (f"{c[FLOOR] / c[DEFAULT]:.2f}" for c in columns)
        rows.append(["subtopic's time over the floor's", *over_floor])
    return ["", *(corpus.name for corpus in corpora)], rows


def startup(corpora, _, scratch):
    """A whole process, in elapsed time: the median of nine runs."""
    compileall.compile_dir(Path(subtopic.__file__).parent, quiet=1)  # as pip does on installing
    runs = {
        "`import numpy`": ["-c", "import numpy"],
        "`import subtopic`": ["-c", "import subtopic"],
        "`subtopic --help`": ["-m", "subtopic", "--help"],
    }
    for corpus in (corpus for corpus in corpora if "essays" in corpus.name):
        (essay := scratch / f"{corpus.name}.txt").write_text(raw_text(corpus.test[0]), "utf-8")
        runs[f"one of {corpus.name}"] = segment = ["-m", "subtopic", "segment", essay]
        runs[f"one of {corpus.name}, with a model"] = [*segment, "--model", saved(corpus, scratch)]
    times = median_times(runs.values(), rounds=9)
    rows = [[n, f"{t:.3f}", f"{t / times[0]:.1f}"] for n, t in zip(runs, times, strict=True)]
    return ["", "Seconds", "Times numpy's"], rows


def jobs(corpora, arguments, scratch):
    """The whole command, JSONL in and out, in elapsed seconds: the median of five runs."""
    rows = []
    for corpus in (corpus for corpus in corpora if "essays" in corpus.name):
        size = 30 * arguments.scale
        path = write_jsonl(scratch / "many.jsonl", varied_texts([corpus], size * 1e6))
        segment = ["segment", path, "--model", saved(corpus, scratch), "--format", "jsonl"]
        runs = [[*segment, "--jobs", n, "-o", scratch / n] for n in "12"]
        one, two = median_times([["-m", "subtopic", *run] for run in runs], rounds=5)
        if (scratch / "1").read_bytes() != (scratch / "2").read_bytes():
            raise SystemExit("--jobs changed the output.")
        rows.append(
            [f"{size:g} MB like {corpus.name}", f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"]
        )
    return ["", "`--jobs 1`", "`--jobs 2`", "Speed-up"], rows


def cluster(corpora, arguments, scratch):
    """The command's own processor time, with start-up: alone, and as the client of Dask workers."""
    from distributed import LocalCluster

    size, corpus = 30 * arguments.scale, corpora[0]
    path = write_jsonl(scratch / "many.jsonl", varied_texts([corpus], size * 1e6))
    segment = ["segment", path, "--model", saved(corpus, scratch), "--format", "jsonl"]
    alone = command(*segment).processor
    local_only = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local_only) as dask:
        client = command(*segment, "--scheduler", dask.scheduler_address).processor
    row = [f"{size:g} MB like {corpus.name}", f"{size / alone:.3g}", f"{size / client:.3g}"]
    return ["", "Alone, MB a second", "As client, MB a second"], [row]


def fuzzy(corpora, arguments, scratch):
    """`train --breaks none`, then `segment --method fuzzy` on the test file, as whole processes."""
    rows, model = [], scratch / "plain.subtopic"
    for corpus in (corpus for corpus in corpora if "essays" in corpus.name):
        folder = arguments.corpora / corpus.name
        train = command("train", folder / "train.jsonl", "--breaks", "none", "-o", model)
        cut = command(
            "segment", folder / "test.jsonl", "-m", model, "--method=fuzzy", "-f", "jsonl"
        )
        peak = max(train.megabytes, cut.megabytes)
        rows.append([corpus.name, f"{train.wall:.1f}", f"{cut.wall:.1f}", f"{peak:.0f}"])
    return ["", "Train, seconds", "Segment, seconds", "Peak MB"], rows


def size(_, __, scratch):
    """What `pip install .` puts on the disk, with no extras."""
    site, checkout = scratch / "site", Path(__file__).parents[1]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "-t", site, checkout], check=True)

    def megabytes(*patterns):
        files = (file for pattern in patterns for file in site.glob(f"{pattern}/**/*"))
        return f"{sum(file.stat().st_size for file in files if file.is_file()) / 1e6:.1f}"

    rows = [["subtopic", megabytes("subtopic")], ["numpy and scipy", megabytes("numpy*", "scipy*")]]
    return ["", "MB"], [*rows, ["all, with every dependency", megabytes("*")]]


def median_times(runs, rounds):
    turns = [[python(*run).wall for run in runs] for _ in range(rounds)]
    return list(map(median, zip(*turns, strict=True)))


def saved(corpus, scratch):
    path = scratch / f"{corpus.name}.subtopic"
    if not path.exists():
        subtopic.train(corpus.train, breaks="given").save(path)
    return path


def main():
    parts = {part.__name__: part for part in (throughput, startup, jobs, cluster, fuzzy, size)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help=f"a folder that holds {', '.join(CORPORA)}")
    parser.add_argument("--only", action="append", choices=parts)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the amounts of text")
    arguments = parser.parse_args()
    corpora = load_corpora(arguments.corpora, CORPORA)
    print(f"{machine()}\n")
    with TemporaryDirectory() as scratch:
        for name in arguments.only or parts:
            table = markdown_table(*parts[name](corpora, arguments, Path(scratch)))
            print(f"## {name}\n\n{parts[name].__doc__}\n\n{table}", flush=True)


if __name__ == "__main__":
    main()
