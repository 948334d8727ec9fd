"""The routes."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from anyio import BrokenWorkerProcess
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from subtopic.errors import Message, SubtopicError
from subtopic.model import Model
from subtopic.results import Segmentation
from subtopic.server.jobs import Reply, for_client, segment_record
from subtopic.server.page.corrections import correct_texts
from subtopic.server.page.essays import check_class
from subtopic.server.page.home import SCRIPTS, home_page
from subtopic.server.page.segments import segment_texts
from subtopic.server.schema import MAX_BODY_BYTES, Health, Refusal, SegmentRequest
from subtopic.server.workers import Job, Workers
from subtopic.version import VERSION
from subtopic.writers.json import to_json

routes = APIRouter()


def make_app(model: Model | None, llm: Mapping[str, Any]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
        with TemporaryDirectory(prefix="subtopic-") as folder:
            yield {"workers": Workers(model, Path(folder)), "llm": llm}

    app: FastAPI = FastAPIOffline(
        title="subtopic",
        summary="Find where a text changes subject.",
        version=VERSION,
        lifespan=lifespan,
        exception_handlers={HTTPException: _no_route, 500: _own_fault},
        redoc_url=None,  # ReDoc fetches its logo from outside
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.include_router(routes)
    # Windows' registry may call these plain text, and a browser would then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount(f"/{SCRIPTS}", StaticFiles(packages=[("subtopic.server.page", "static")]))
    return app


@routes.post(
    "/segment",
    operation_id="segment",
    response_model=Segmentation,
    responses={
        413: {"model": Refusal, "description": f"The body is over {MAX_BODY_BYTES} bytes."},
        422: {"model": Refusal, "description": "The body is not a record with valid options."},
        503: {"model": Refusal, "description": "The worker died, or the server is stopping."},
    },
    # The body is parsed by a worker, not by FastAPI, so it is described here.
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": SegmentRequest.model_json_schema()}},
        }
    },
)
async def segment(request: Request) -> Response:
    """Return the record that `subtopic segment --format jsonl` writes.

    Warnings, if there are any, are a JSON array in the header `Subtopic-Warnings`, and their codes
    are another in `Subtopic-Warning-Codes`.
    """
    return await _answer(request, segment_record)


@routes.head("/health", include_in_schema=False)  # as some monitors ask
@routes.get("/health", operation_id="health")
async def health() -> Health:
    """Answer at once, however busy the workers are."""
    return Health()


@routes.get("/", include_in_schema=False)
async def home(request: Request, lang: str = "") -> HTMLResponse:
    languages = lang or request.headers.get("accept-language", "")
    return HTMLResponse(home_page(languages, request.state.llm))


@routes.post("/page/segment", include_in_schema=False)
async def segment_for_page(request: Request) -> Response:
    return await _answer(request, segment_texts)


@routes.post("/page/correct", include_in_schema=False)
async def correct_for_page(request: Request) -> Response:
    return await _answer(request, correct_texts)


@routes.post("/page/check", include_in_schema=False)
async def check_for_page(request: Request) -> Response:
    return await _answer(request, check_class)


async def _answer(request: Request, job: Job) -> Response:
    try:
        if (body := await _body(request)) is None:
            template = (
                "the body is too large: the limit is {megabytes} MB. "
                "Send it in parts, or use the command line."
            )
            megabytes = MAX_BODY_BYTES // 1_000_000
            return _refusal(413, Message("body_too_large", template, megabytes=megabytes))
        reply = await _unless_abandoned(request, job, body)
    except SubtopicError as error:
        return _refusal(422, error)
    except (BrokenWorkerProcess, MemoryError):
        template = "the worker died, perhaps out of memory. Try again, or send a shorter text."
        return _refusal(503, Message("worker_died", template))
    except asyncio.CancelledError:
        return _refusal(503, Message("stopping", "the server is stopping. Try again later."))
    except ClientDisconnect:
        return Response(status_code=400)  # nobody is left to read it
    return Response(reply.body, headers=reply.headers, media_type="application/json")


def _refusal(status: int, cause: Message, headers: Mapping[str, str] | None = None) -> Response:
    body = to_json({"detail": for_client(cause), "code": cause.code})
    return Response(body, status, headers, "application/json")


async def _no_route(request: Request, error: HTTPException) -> Response:
    status = HTTPStatus(error.status_code)
    cause = Message(status.name.lower(), "{phrase}", phrase=status.phrase)
    return _refusal(status, cause, error.headers)


async def _own_fault(request: Request, error: Exception) -> Response:
    template = "a fault in subtopic, which the server's log describes. Please report it."
    return _refusal(500, Message("server_fault", template))


async def _body(request: Request) -> bytes | None:
    """Return the body, or None as soon as it is known to be over the limit."""
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            return None
    return bytes(body)


def _is_from_another_site(request: Request) -> bool:
    """Any site that the user visits can post here, and must not spend the language model's key."""
    headers = request.headers
    if site := headers.get("sec-fetch-site"):
        return site != "same-origin"
    if "origin" not in headers:  # a program
        return False
    # Browsers send the first header to localhost and by HTTPS, so this page used another name.
    # If that name leads to a loopback address, it is some site's, pointed at this machine.
    is_loopback = ip_address(request.scope["server"][0]).is_loopback
    return is_loopback or headers["origin"] != f"http://{headers.get('host')}"


async def _unless_abandoned(request: Request, job: Job, body: bytes) -> Reply:
    """Run the job, but free its worker if the client stops waiting."""
    llm = {} if _is_from_another_site(request) else request.state.llm
    work = asyncio.ensure_future(request.state.workers.run(job, body, llm))
    hang_up = asyncio.ensure_future(request.receive())  # after the body, nothing else can come
    try:
        await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
        reply: Reply = work.result()
        return reply
    finally:
        work.cancel()
        hang_up.cancel()
