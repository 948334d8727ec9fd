"""`subtopic inspect`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from subtopic.cli.command import Flag, command
from subtopic.cli.options import OUTPUT
from subtopic.cli.output import writing
from subtopic.cli.tables import print_tables
from subtopic.errors import UsageError
from subtopic.writers.safe import one_line

if TYPE_CHECKING:
    from rich.console import RenderableType

    from subtopic.model import Model

_LEGEND = (
    "An association is at least l, most likely m and at most r. "
    "The rarer the word, the wider its triangles."
)
_RELIABILITY = ((1, "certain"), (0.5, "fairly reliable"), (0.1, "weak"), (0, "a guess"))
_LEAST_SHARE = 0.01  # of the corpus, for a subtopic to be listed
_SCALE = 21  # columns, from 0 to 1


@command(
    click.Argument(["model"]),
    click.Argument(["words"], nargs=-1, metavar="[WORD]..."),
    Flag("--top", "N", "Show N words in each list.", default=10),
    OUTPUT,
)
def inspect(model: str, words: Sequence[str], top: int, output: str | None) -> None:
    """Show what a model holds and its subtopics, or a word's associations.

    MODEL is from subtopic train. Each WORD's associations are drawn as fuzzy triangles.
    """
    from subtopic.model import load

    if top < 1:
        raise UsageError("wrong_top", "{--top} must be 1 or more, not {top}.", top=top)
    loaded = load(model)
    parts = _words(loaded, words, top) if words else _contents(loaded, top)
    with writing(output, [model]) as stream:
        print_tables(stream, parts)


def _contents(model: "Model", top: int) -> "Iterator[RenderableType]":
    from rich.table import Table
    from rich.text import Text

    from subtopic.model.triangles import CERTAIN_AT

    counts = model.counts
    languages = sorted(model.languages.items(), key=lambda item: -item[1])
    certain = (counts.frequency >= CERTAIN_AT).sum()
    commonest = (-counts.frequency).argsort(kind="stable")[:top]
    breaks = model.breaks
    if model.segment_length:
        breaks += ", every {:.1f} ± {:.1f} units".format(*model.segment_length)
    facts = {
        "Documents": f"{counts.documents:,}",
        "Languages": ", ".join(f"{lang} ({count:,})" for lang, count in languages),
        "Units": f"{counts.units:,} ({model.unit})",
        "Keywords": f"{len(counts.terms):,} distinct, {counts.frequency.sum():,} in all",
        "Certain": f"{certain:,} (seen {CERTAIN_AT:.0f} times or more)",
        "Commonest": ", ".join(
            f"{model.spelling(row)} ({counts.frequency[row]:,})" for row in commonest
        ),
        "Window": f"{model.window}",
        "Breaks": breaks,
        "Passages": "kept" if counts.passages else "not kept (lca needs --keep-passages)",
        "Encoder": model.encoder or "none",
        "Made with": ", ".join(map(" ".join, model.versions.items())) or "the first format",
    }
    if model.breaks == "none":
        facts["Subtopics"] = _standing(model)
    table = Table.grid(padding=(0, 2))
    for name, value in facts.items():
        table.add_row(Text(name, "bold"), Text(one_line(value)))
    yield table
    yield from _subtopics(model, top)


def _standing(model: "Model") -> str:
    if not (subtopics := model.subtopics) or not subtopics.chains:
        return "none found: the corpus is too small"
    if not subtopics.trust:
        return "listed below, but too irregular to guide the cuts"
    return f"listed below; they guide the cuts with a weight of {subtopics.trust:.2f} out of 1"


def _subtopics(model: "Model", top: int) -> "Iterator[RenderableType]":
    from rich.table import Column, Table
    from rich.text import Text

    if not (subtopics := model.subtopics) or not subtopics.chains:
        return
    counts = model.counts
    numbers = (Column(name, justify="right") for name in ("Subtopic", "Usual place", "Share"))
    table = Table(*numbers, "Keywords", box=None, pad_edge=False)
    found = subtopics.in_order(counts.unit_frequency[counts.rows(subtopics.terms)])
    shown = [subtopic for subtopic in found if subtopic.share >= _LEAST_SHARE]
    for number, (terms, share, position) in enumerate(shown, start=1):
        keywords = ", ".join(map(model.spelling, counts.rows(terms[:top])))
        table.add_row(str(number), f"{position:.0%}", f"{share:.0%}", Text(one_line(keywords)))
    yield from ("", table)


def _words(model: "Model", words: Sequence[str], top: int) -> "Iterator[RenderableType]":
    from rich.text import Text

    found = False
    for word in words:
        rows = _find(model, word)
        if not rows:
            lack = ": not in the model. The corpus lacks it, or it is too common to be a keyword.\n"
            yield Text.assemble((one_line(word), "bold"), lack)
        for row in rows:
            found = True
            yield from _associations(model, row, top)
    if found:
        yield Text(_LEGEND, "dim")


def _find(model: "Model", word: str) -> list[int]:
    """Return the rows of what was typed, read as each of the corpus's languages would be."""
    from subtopic.document import Document
    from subtopic.text import analyze

    if word in model.spellings:
        return [model.spellings.index(word)]
    for lang in sorted(model.languages, key=lambda lang: -model.languages[lang]):
        rows = model.counts.rows(analyze(Document(word), lang=lang).words.terms)
        if known := rows[rows >= 0].tolist():
            return list(known)
    return [row for row in model.counts.rows([word]).tolist() if row >= 0]


def _associations(model: "Model", row: int, top: int) -> "Iterator[RenderableType]":
    from rich.table import Column, Table
    from rich.text import Text

    from subtopic.model.triangles import CERTAIN_AT, uncertainty, word_triangles
    from subtopic.writers.text import plural

    counts = model.counts
    frequency = counts.frequency[row]
    reliability = 1 - float(uncertainty(frequency, CERTAIN_AT))
    verdict = next(name for least, name in _RELIABILITY if round(reliability, 9) >= least)
    yield Text.assemble(
        (one_line(model.spelling(row)), "bold cyan"),
        f": seen {plural(frequency, 'time')}",
        f" in {plural(counts.document_frequency[row], 'document')}",
        f"; reliability {reliability:.2f} ({verdict})",
    )
    strengths = counts.pairs.row(row)
    strengths[row] = 0
    partners = (-strengths).argsort(kind="stable")[:top]
    partners = partners[strengths[partners] > 0]
    numbers = (Column(name, justify="right") for name in "lmr")
    table = Table("with", *numbers, "0".ljust(_SCALE - 1) + "1", box=None)
    triangles = word_triangles(strengths[partners], frequency, CERTAIN_AT)
    for partner, triangle in zip(partners, triangles, strict=True):
        name = Text(one_line(model.spelling(partner)))
        table.add_row(name, *(f"{value:.2f}" for value in triangle), _drawn(*triangle))
    yield table if len(partners) else "  It never occurs near another keyword."
    yield ""


def _drawn(*triangle: float) -> str:
    left, middle, right = (round(value * (_SCALE - 1)) for value in triangle)
    return ("·" * left + "─" * (middle - left) + "▲" + "─" * (right - middle)).ljust(_SCALE, "·")
