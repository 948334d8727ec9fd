"""Warnings for the options that could not be met."""

from collections.abc import Iterator, Sequence

import numpy as np

from subtopic.document import Document
from subtopic.errors import Message, Option, SubtopicWarning
from subtopic.limits.durations import DurationLimit
from subtopic.limits.sizes import LengthLimit
from subtopic.options import Options
from subtopic.search.tree import Node, walk
from subtopic.text.analysis import Analysis


def idle_options(document: Document, options: Options) -> Iterator[SubtopicWarning]:
    """Yield a warning for each option that finds nothing in the document to work on."""
    if options.keep_breaks == "given" and document.boundaries is None:
        yield SubtopicWarning(
            "no_breaks",
            '{--keep-breaks:given} finds no breaks. Give "boundaries", or keep another kind.',
        )
    if options.keep_breaks == "headings" and not document.layout.headings:
        yield SubtopicWarning(
            "no_headings",
            "{--keep-breaks:headings} finds no headings. Read a format that has them, as Markdown.",
        )
    if (options.min_seconds or options.max_seconds) and not document.layout.cues:
        yield SubtopicWarning(
            "no_times",
            "{option} finds no times. Give subtitles or a timed transcript, or limit characters.",
            option=Option("min_seconds" if options.min_seconds else "max_seconds"),
        )


def conflicts(
    tree: Sequence[Node], analysis: Analysis, options: Options, limits: Sequence[LengthLimit]
) -> Iterator[SubtopicWarning]:
    """Yield a warning for each option that gave way to one of higher precedence."""

    def given(*names: str) -> list[Option]:
        return [Option(name) for name in names if getattr(options, name)]

    maxima = given(*(f"max_{limit.name}" for limit in limits))
    forcing, counting = given("heading_level", "keep_breaks", "chapters"), given("segments")

    if options.segments and len(tree) > options.segments:
        yield SubtopicWarning(
            "more_segments",
            "made {count} segments, not {asked}: {--segments} yields to {stronger}.",
            count=len(tree),
            asked=options.segments,
            stronger=maxima + forcing if options.depth == 1 else forcing,
        )

    for limit in limits:
        if short := sum(limit.is_short(*node.span) for node in walk(tree)):
            minimum = _with_value(options, f"min_{limit.name}")
            if limit.is_short(0, len(analysis)):
                template = "the whole text is shorter than {minimum}."
                yield SubtopicWarning("short_text", template, minimum=minimum)
            else:
                yield SubtopicWarning(
                    "short_segments",
                    "{count:segment is|segments are} shorter than {minimum}, "
                    "which yields to {stronger}.",
                    count=short,
                    minimum=minimum,
                    stronger=maxima + forcing + counting
                    or Message("own_units", "the text's own units"),
                )
        if isinstance(limit, DurationLimit) and options.max_seconds:
            yield from _overruns(tree, limit, _with_value(options, "max_seconds"))

    levels = analysis.heading_levels
    if (maxima or counting) and not options.ignore_layout and np.count_nonzero(levels):
        ends = {node.end for node in walk(tree)} - {len(analysis)}
        parted = sum(
            bool(levels[end - 1]) and not 0 < levels[end] <= (options.heading_level or 0)
            for end in ends
        )
        if parted:
            yield SubtopicWarning(
                "parted_headings",
                "{count:heading is|headings are} parted from the text below, to meet {stronger}.",
                count=parted,
                stronger=maxima + counting,
            )


def _overruns(
    tree: Sequence[Node], limit: DurationLimit, maximum: Option
) -> Iterator[SubtopicWarning]:
    if long := sum(limit.overruns(*node.span) for node in walk(tree) if not node.children):
        yield SubtopicWarning(
            "long_segments",
            "{count:segment is|segments are} longer than {maximum}: "
            "a cue or a silence cannot be cut.",
            count=long,
            maximum=maximum,
        )
    if long := sum(limit.overruns(*node.span) for node in tree if node.children):
        yield SubtopicWarning(
            "long_chapters",
            "{count:chapter is|chapters are} longer than {maximum}, which limits only the "
            "innermost segments. To limit the chapters, leave out {--depth}.",
            count=long,
            maximum=maximum,
        )


def _with_value(options: Options, name: str) -> Option:
    value = getattr(options, name)
    return Option(name, int(value) if value == int(value) else value)
