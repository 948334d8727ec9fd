"""`subtopic serve`."""

from typing import Annotated, Any

from subtopic.cli.options import flag, load_model, option_flag
from subtopic.errors import import_extra, note
from subtopic.options import Options


def serve(
    *,
    model: Annotated[
        str | None, flag(None, "FILE", "A model from subtopic train.", "--model", "-m")
    ] = None,
    host: Annotated[
        str, flag(None, "ADDRESS", "Whoever can reach this address can use the server.")
    ] = "127.0.0.1",
    port: Annotated[int, flag(None, "N", "0 takes any free port.", min=0, max=65535)] = 8000,
    llm: Annotated[str | None, option_flag("llm")] = None,
    llm_model: Annotated[str | None, option_flag("llm_model")] = None,
    llm_context: Annotated[int | None, option_flag("llm_context")] = None,
) -> None:
    """Segment over HTTP, with a page for finishing chapters and checking essays."""
    server = import_extra("subtopic.server.running", extra="server", purpose="subtopic serve")
    options: dict[str, Any] = {"llm": llm, "llm_model": llm_model, "llm_context": llm_context}
    Options(**options)  # which refuses wrong ones
    server.serve(
        load_model(model),
        {} if llm is None else options,
        host=host,
        port=port,
        announce=lambda url: note("serving", "Serving on {url} (Ctrl-C stops it).", url=url),
    )
