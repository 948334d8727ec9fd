"""`subtopic segment`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from subtopic.cli.batch import run_batch
from subtopic.cli.command import command
from subtopic.cli.inputs import INPUTS, Inputs
from subtopic.cli.options import (
    METHOD,
    OUTPUT,
    PARAMS,
    ReadFlags,
    SegmentFlags,
    WorkFlags,
    format_flag,
    option_flag,
)
from subtopic.cli.output import check_output, screen_for
from subtopic.errors import UsageError
from subtopic.writers.formats import FORMATS


@command(
    *(INPUTS, format_flag(*FORMATS), OUTPUT, METHOD, PARAMS),
    *(option_flag("titles"), option_flag("embed_text")),
    flags=SegmentFlags,
    reading=ReadFlags,
    work=WorkFlags,
)
def segment(
    paths: Sequence[str],
    format: str,
    output: str | None,
    method: str,
    params: Sequence[str],
    flags: SegmentFlags,
    reading: ReadFlags,
    work: WorkFlags,
    **describing: bool,
) -> None:
    """Cut texts where their subject changes.

    INPUT is a file or a folder. With none, standard input is read.
    """
    writer = FORMATS[format]
    flags.refuse_gold_count()
    segmenter = flags.segmenter(method, params, **describing | dict(writer.implies))
    inputs = Inputs(paths, reading, boundaries=segmenter.keep_breaks == "given")
    if segmenter.chapters and len(inputs.files) > 1:
        raise UsageError("one_list", "{--chapters} lists one recording's. Give one at a time.")
    check_output(output, [*inputs.files, *flags.files])
    settings: dict[str, Any] = {"screen": screen_for(output)} if format == "text" else {}
    stages = replace(segmenter.pipeline, finds_keywords=writer.shows_keywords).stages
    stages.append(partial(writer.render, **settings))
    run_batch("Segmenting", inputs, stages, writer.join, output, format, work)
