"""What reading costs for each format, at one size and at ten times that size.

    python benchmarks/reading.py [--kilobytes 500] [FILE_NAME...]

Each file is read in a process of its own, which has first read a tiny one to load its libraries.
Time is processor time, the best of three. Memory is the process's peak, and the last column is what
each further byte of text adds to it. A cost in proportion to the file shows as a ratio of about ten
or less. Needs the dev extra, and Unix.
"""

import argparse
import random
import resource
import string
import sys
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import subtopic
from subtopic.readers import isolation

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from sample_files import MAKERS

# Parse PDF files and spreadsheets in this process, so that their time and memory are counted.
isolation.isolated = lambda parse, data: parse(data)

Sections = list[tuple[str, list[str]]]


def invented_sections(size: int) -> Sections:
    """Return about `size` bytes of sections, each five paragraphs of made-up words."""
    rng = random.Random(0)
    words = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 9))) for _ in range(5000)]

    def phrase(length: int) -> str:
        return " ".join(rng.choices(words, k=length)).capitalize()

    def paragraph() -> str:
        return " ".join(f"{phrase(15)}." for _ in range(5))

    return [(phrase(3), [paragraph() for _ in range(5)]) for _ in range(max(size // 2450, 1))]


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def reading_time(path: Path) -> float:
    start = time.process_time()
    if not sum(len(document.text) for document in subtopic.read(path)):
        raise RuntimeError(f"nothing was read from {path}")
    return time.process_time() - start


def measure(tiny: Path, path: Path) -> tuple[float, float]:
    warnings.simplefilter("ignore")  # of the sidebars and headers that the samples have
    reading_time(tiny)
    seconds, memory = reading_time(path), peak_megabytes()
    return min(seconds, reading_time(path), reading_time(path)), memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="FILE_NAME", help=", ".join(MAKERS))
    parser.add_argument("--kilobytes", type=int, default=500, help="the text in the smaller file")
    arguments = parser.parse_args()
    size = 1000 * arguments.kilobytes
    texts = [invented_sections(size * times) for times in (0, 1, 10)]

    print("| File | MB a second | Time, 10x / 1x | Peak MB | Memory, 10x / 1x | Bytes a byte |")
    print("|---|---|---|---|---|---|")
    # A spawned process would inherit this one's peak.
    pool = ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        for name in arguments.names or MAKERS:
            tiny, *paths = (Path(folder, f"{index}-{name}") for index in range(3))
            for path, sections in zip((tiny, *paths), texts, strict=True):
                path.write_bytes(MAKERS[name](sections))
            (short, small), (long, large) = pool.map(measure, (tiny, tiny), paths)
            print(
                f"| {name} | {10 * size / 1e6 / long:.1f} | {long / short:.1f} | {large:.0f} "
                f"| {large / small:.1f} | {(large - small) * 1e6 / (9 * size):.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
