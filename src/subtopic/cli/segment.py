"""`subtopic segment`."""

from dataclasses import asdict
from functools import partial
from typing import Annotated, Any, Literal

from subtopic.cli.batch import run_batch
from subtopic.cli.inputs import InputPaths, Inputs
from subtopic.cli.options import (
    DEFAULT_METHOD,
    DescribeFlags,
    Method,
    Output,
    Params,
    ReadFlags,
    SegmentFlags,
    WorkFlags,
    format_flag,
)
from subtopic.cli.output import check_output, screen_for
from subtopic.errors import UsageError
from subtopic.writers.formats import FORMATS


def segment(
    paths: InputPaths = None,
    *,
    format: Annotated[Literal[*FORMATS], format_flag(", ".join(FORMATS) + ".")] = "text",  # type: ignore[valid-type]
    output: Output = None,
    method: Method = DEFAULT_METHOD,
    params: Params = None,
    flags: SegmentFlags,
    describing: DescribeFlags,
    reading: ReadFlags,
    work: WorkFlags,
) -> None:
    """Cut texts where their subject changes."""
    writer = FORMATS[format]
    flags.refuse_gold_count()
    segmenter = flags.segmenter(method, params, **asdict(describing) | dict(writer.implies))
    inputs = Inputs(paths, reading, boundaries=segmenter.keep_breaks == "given")
    if segmenter.chapters and len(inputs.files) > 1:
        raise UsageError("one_list", "{--chapters} lists one recording's. Give one at a time.")
    check_output(output, [*inputs.files, *flags.files])
    settings: dict[str, Any] = {"screen": screen_for(output)} if format == "text" else {}
    stages = segmenter.pipeline.stages
    stages.append(partial(writer.render, **settings))
    run_batch("Segmenting", inputs, stages, writer.join, output, format, work)
