"""Asking an OpenAI-compatible server: the only code that sends a user's text anywhere."""

import json
import math
import os
import re
import socket
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from time import monotonic
from typing import Any
from urllib.parse import unquote, urlsplit, urlunsplit
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3 import BaseHTTPResponse, exceptions

from subtopic.errors import UsageError
from subtopic.llm.failures import (
    CrowdedError,
    LongPromptError,
    NoReplyError,
    RejectedError,
    SetupError,
    SlowError,
    TransientError,
)
from subtopic.llm.lines import estimate_tokens

KEY_VARIABLE = "OPENAI_API_KEY"
TIMEOUT_VARIABLE = "SUBTOPIC_LLM_TIMEOUT"
DEFAULT_TIMEOUT = 120.0  # seconds for one request
CONNECT_TIMEOUT = 10.0
LONGEST_PAUSE = 60.0
SHORTEST_SECRET = 10  # characters
LARGEST_REPLY = 1 << 20  # bytes

# What servers say when they refuse. Statuses alone do not tell these apart.
_NO_CREDIT = re.compile(r"insufficient.(quota|balance|credit)|credit balance|billing_|arrearage")
_WRONG_KEY = re.compile(r"api.?key|authenticat|unauthori[sz]ed")
_NO_MODEL = re.compile(
    r"model.{0,80}(not.found|not.exist)|(invalid|unknown|no such).model|not a valid model"
)
_FILTERED = re.compile(r"content.?(filter|policy|management)|data.?inspection|moderation|flagged")
_TOO_LONG = re.compile(
    r"context.(length|size|window)|too (long|large|many tokens)|max\w*.{0,20} (length|tokens)"
)
_TRANSIENT_STATUSES = (408, 409, 425, 429)  # and those from 500


class _Retry(urllib3.Retry):
    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        with suppress(exceptions.InvalidHeader):
            if (seconds := super().get_retry_after(response)) is not None:
                return min(seconds, LONGEST_PAUSE)
        return None


RETRY = _Retry(total=2, backoff_factor=1)


@dataclass
class ChatServer:
    """The key is read at each request, so that no copy or pickle of this holds it."""

    endpoint: str
    model: str
    timeout: float
    takes_schema: bool = True  # until it proves otherwise

    @classmethod
    def at(cls, address: object, model: object) -> "ChatServer":
        endpoint = _endpoint(address)
        if not isinstance(model, str) or not model.strip():
            template = "{--llm} needs {--llm-model}: the name by which the server knows the model."
            raise UsageError("needs_llm_model", template)
        if not re.fullmatch("[!-~]*", _key()):
            template = "{variable} holds a character that no key has. Set it again."
            raise UsageError("wrong_key", template, variable=KEY_VARIABLE)
        return cls(endpoint, model, _timeout())

    def ask(self, prompt: str, schema: Mapping[str, Any]) -> str:
        """Return the model's reply. It is held to the JSON schema if the server can do that."""
        # No temperature and no limit on tokens: reasoning models refuse the usual ones.
        body = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        if self.takes_schema:
            wanted = {"name": "reply", "strict": True, "schema": schema}
            structured = {"response_format": {"type": "json_schema", "json_schema": wanted}}
            with suppress(RejectedError):
                return self._with_retries(body | structured, prompt)
        reply = self._with_retries(body, prompt)
        self.takes_schema = False
        return reply

    def _with_retries(self, body: Mapping[str, Any], prompt: str) -> str:
        """Whether to try again depends on the response's body, so `Retry` is stepped from here."""
        retry: urllib3.Retry = RETRY
        while True:
            response = None
            try:
                response, content = self._post(body)
                if response.status != 200:
                    raise _refusal(response.status, content)
                return _reply(content, prompt)
            except TransientError as error:
                try:
                    retry = retry.increment("POST", response=response)
                except exceptions.MaxRetryError:
                    raise error from None
                retry.sleep(response)

    def _post(self, body: Mapping[str, Any]) -> tuple[BaseHTTPResponse, bytes]:
        headers = {"Content-Type": "application/json", "User-Agent": "subtopic"}
        if key := _key():
            headers["Authorization"] = f"Bearer {key}"
        deadline = monotonic() + self.timeout
        try:
            with (
                _pool(proxy_for(self.endpoint)) as pool,
                pool.request(
                    "POST",
                    self.endpoint,
                    body=json.dumps(body).encode(),
                    headers=headers,
                    timeout=urllib3.Timeout(total=self.timeout, connect=CONNECT_TIMEOUT),
                    redirect=False,  # the text and the key go to the user's address, and no other
                    retries=False,
                    preload_content=False,
                ) as response,
            ):
                return response, _read(response, deadline)
        except (exceptions.ReadTimeoutError, TimeoutError):
            template = "no reply in {seconds:g} s. {variable} sets that time"
            raise SlowError(
                "llm_timeout", template, seconds=self.timeout, variable=TIMEOUT_VARIABLE
            ) from None
        except (exceptions.HTTPError, OSError) as error:
            raise TransientError(
                "llm_unreachable",
                "the connection failed ({reason}). Check {--llm}, and that the server runs",
                reason=getattr(error.__cause__, "strerror", None) or type(error).__name__,
            ) from None


def proxy_for(endpoint: str) -> str | None:
    """Return the environment's proxy. It must not get what was meant for this machine."""
    parts = urlsplit(endpoint)
    if _is_this_machine(parts.hostname or "") or proxy_bypass(parts.netloc):
        return None
    return getproxies().get(parts.scheme)


def _is_this_machine(host: str) -> bool:
    host = host.rstrip(".")
    if host.rpartition(".")[2] == "localhost" or host == socket.gethostname().lower():
        return True
    with suppress(OSError):
        host = socket.inet_ntoa(socket.inet_aton(host))  # short forms, such as 127.1
    try:
        address = ip_address(host)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def _pool(proxy: str | None) -> urllib3.PoolManager:
    if proxy is None:
        return urllib3.PoolManager()
    url = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    headers = urllib3.make_headers(proxy_basic_auth=url.auth and unquote(url.auth))
    return urllib3.ProxyManager(url._replace(auth=None).url, proxy_headers=headers)


def _read(response: BaseHTTPResponse, deadline: float) -> bytes:
    content = b""
    while piece := response.read1(1 << 16):
        content += piece
        if len(content) > LARGEST_REPLY:
            raise NoReplyError("llm_huge_reply", "the reply was over 1 MB. Check {--llm}")
        if monotonic() > deadline:
            raise TimeoutError
    return content


def _reply(content: bytes, prompt: str) -> str:
    try:
        completion = json.loads(content)
        choice = completion["choices"][0]
        text, ending = choice["message"].get("content"), choice.get("finish_reason")
        if isinstance(text, list):  # reasoning comes in parts of other types
            text = "".join(part["text"] for part in text if part.get("type", "text") == "text")
        tokens_read = (completion.get("usage") or {}).get("prompt_tokens")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        template = "the reply was not a chat completion. Check {--llm}"
        raise TransientError("llm_no_completion", template) from None
    if isinstance(tokens_read, int) and _was_truncated(prompt, tokens_read):
        raise _too_long()
    if ending == "content_filter":
        raise _filtered()
    if ending not in (None, "") and re.search("length|max_tokens|error|abort", str(ending).lower()):
        raise NoReplyError(
            "llm_cut_off",
            "the reply was cut off. Raise the server's context or its limit on a reply's length",
        )
    text = text if isinstance(text, str) else ""
    # Local servers are often given a dummy key, such as "ollama", which a reply may well hold.
    if len(key := _key()) >= SHORTEST_SECRET and key in text:
        raise NoReplyError("llm_key_in_reply", "the reply held the key. Check {--llm}")
    return text


def _was_truncated(prompt: str, tokens_read: int) -> bool:
    """Some servers drop what does not fit, and then count just their context: a power of two."""
    share = tokens_read / estimate_tokens(prompt)
    return tokens_read >= 512 and share < (1 if tokens_read.bit_count() == 1 else 0.2)


def _refusal(status: int, content: bytes) -> NoReplyError:
    said = content[:4096].decode(errors="replace").lower()
    is_rejected = status in (400, 403, 422)
    if status < 400:
        template = "the server redirects. Give {--llm} the address that it redirects to"
        return SetupError("llm_redirect", template)
    if status == 402 or _NO_CREDIT.search(said):
        return SetupError("llm_no_credit", "the account's quota or credit is used up. Add to it")
    if is_rejected and _FILTERED.search(said):
        return _filtered()
    if status == 413 or (status in (400, 422, 500) and _TOO_LONG.search(said)):
        return _too_long(CrowdedError if status == 500 else LongPromptError)
    if status in (401, 403) or (is_rejected and _WRONG_KEY.search(said)):
        template = "the server refused the key (status {status}). Check {variable}"
        return SetupError("llm_wrong_key", template, status=status, variable=KEY_VARIABLE)
    if status in (404, 405) or (is_rejected and _NO_MODEL.search(said)):
        return SetupError(
            "llm_not_found",
            "the server has no such model or path (status {status}). "
            "Check {--llm-model}, and {--llm}, which usually ends in /v1",
            status=status,
        )
    is_about_schema = "response_format" in said or "json_schema" in said
    if (status in _TRANSIENT_STATUSES or status >= 500) and not is_about_schema:
        template = "the server answered with status {status}. Try later"
        return TransientError("llm_busy", template, status=status)
    template = "the server answered with status {status}. See its log"
    return RejectedError("llm_rejected", template, status=status)


def _filtered() -> NoReplyError:
    return NoReplyError("llm_filtered", "the server's content filter refused the text")


def _too_long(kind: type[LongPromptError] = LongPromptError) -> LongPromptError:
    template = "the prompt did not fit the model's context. Set {--llm-context} to the server's"
    return kind("llm_long_prompt", template)


def _endpoint(address: object) -> str:
    """No message repeats the address, in case a key was typed into it."""
    template = "{--llm} takes a server's address, such as http://localhost:11434/v1."
    wrong = UsageError("wrong_llm", template)
    if not isinstance(address, str) or not re.fullmatch(r"[!-\[\]-~]+", address.strip()):
        raise wrong
    try:
        parts = urlsplit(address.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise wrong
    except ValueError:
        raise wrong from None
    if parts.username is not None:
        template = "{--llm} takes no name or password. Put the key in {variable}."
        raise UsageError("llm_password", template, variable=KEY_VARIABLE)
    path = (
        parts.path.rstrip("/").removesuffix("/chat/completions") if parts.path.strip("/") else "/v1"
    )
    return urlunsplit(parts._replace(path=f"{path}/chat/completions", fragment=""))


def _key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def _timeout() -> float:
    try:
        seconds = float(os.environ.get(TIMEOUT_VARIABLE) or DEFAULT_TIMEOUT)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= 86400:
        template = "{variable} must be a number of seconds, such as 300."
        raise UsageError("wrong_timeout", template, variable=TIMEOUT_VARIABLE)
    return seconds
