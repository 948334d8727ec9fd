"""`subtopic serve`."""

from typing import Annotated

from subtopic.cli.options import flag, load_model
from subtopic.errors import import_extra
from subtopic.notes import log


def serve(
    *,
    model: Annotated[
        str | None, flag(None, "FILE", "A model from subtopic train.", "--model", "-m")
    ] = None,
    host: Annotated[
        str, flag(None, "ADDRESS", "Whoever can reach this address can use the server.")
    ] = "127.0.0.1",
    port: Annotated[int, flag(None, "N", "0 takes any free port.", min=0, max=65535)] = 8000,
) -> None:
    """Segment over HTTP, with a page for trying texts and checking essays."""
    server = import_extra("subtopic.server.running", extra="server", purpose="subtopic serve")
    server.serve(
        load_model(model),
        host=host,
        port=port,
        announce=lambda address: log.info("Serving on %s (Ctrl-C stops it).", address),
    )
