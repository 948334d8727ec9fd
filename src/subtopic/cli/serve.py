"""`subtopic serve`."""

from typing import Any

import click

from subtopic.cli.command import Flag, command
from subtopic.cli.options import LLM_FLAGS, MODEL, load_model
from subtopic.errors import import_extra, note
from subtopic.options import Options


@command(
    Flag(
        "--host",
        "ADDRESS",
        "Whoever can reach this address can use the server.",
        default="127.0.0.1",
    ),
    Flag("--port", "N", "0 takes any free port.", type=click.IntRange(0, 65535), default=8000),
    *(MODEL, *LLM_FLAGS),
    keeps_replies=False,  # a server writes no text to disk
)
def serve(host: str, port: int, model: str | None, **options: Any) -> None:
    """Segment over HTTP, with a page for finishing chapters and checking essays."""
    server = import_extra("subtopic.server.running", extra="server", purpose="subtopic serve")
    Options(**options)  # which refuses wrong ones
    server.serve(
        load_model(model),
        {} if options["llm"] is None else options,
        host=host,
        port=port,
        announce=lambda url: note("serving", "Serving on {url} (Ctrl-C stops it).", url=url),
    )
