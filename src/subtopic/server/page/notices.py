"""Errors, warnings and notes, worded from their codes in the page's language and terms."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeVar

from subtopic.errors import Message, Option, SubtopicError
from subtopic.notes import sent_to
from subtopic.server.jobs import Heard, Models, Reply
from subtopic.server.page.languages import LABELS, MESSAGES, language_of
from subtopic.server.page.request import CorrectRequest, PageRequest
from subtopic.server.schema import parse
from subtopic.writers.json import to_json
from subtopic.writers.safe import one_line

Level = Literal["error", "warning", "routine"]
Request = TypeVar("Request", PageRequest, CorrectRequest)

_LEVELS: dict[int, Level] = {
    logging.ERROR: "error",
    logging.WARNING: "warning",
    logging.INFO: "routine",
}
_READING_FIELDS = {"column", "id_column", "encoding"}
_FIELDS = {*_READING_FIELDS, "granularity", "scale", "depth", "method", "prompt"}


@dataclass(frozen=True)
class Notice:
    level: Level
    text: str
    fold: str = ""  # what the lines that are folded below it are
    lines: Sequence[str] = ()
    asks_for_fields: bool = False  # the remedy lies in the fields for misread files


class Notices(Heard):
    def __init__(self, language: str) -> None:
        super().__init__()
        self.lang = language_of(language)
        self._labels, self._templates = LABELS[self.lang], MESSAGES[self.lang]

    def take(self) -> list[dict[str, Any]]:
        """Return the notices since the last call, gravest first, with alike ones folded."""
        alike: dict[tuple[int, str], dict[str, Message]] = {}
        for level, message in sorted(self.messages, key=lambda heard: -heard[0]):
            alike.setdefault((level, message.code), {})[str(message)] = message
        self.messages = []
        return [
            asdict(notice)
            for (level, _), messages in alike.items()
            for notice in self._notices(_LEVELS[level], [*messages.values()])
        ]

    def _notices(self, level: Level, alike: list[Message]) -> Iterator[Notice]:
        if level == "error" or len(alike) == 1:  # Every file that was not read stays in sight.
            yield from (self._notice(level, message) for message in alike)
            return
        gists = {self._worded(_without_source(message)) for message in alike}
        sources = [one_line(str(message.fields.get("source", ""))) for message in alike]
        if len(gists) == 1 and len(set(sources)) == len(alike):
            yield Notice(level, gists.pop(), self._labels["in_files"].format(len(alike)), sources)
        else:
            first, *rest = map(self._worded, alike)
            yield Notice(level, first, self._labels["more_alike"].format(len(rest)), rest)

    def _notice(self, level: Level, message: Message) -> Notice:
        named: set[str] = set()

        def option(option: Option) -> str:
            named.add(option.name)
            return self._option(option)

        english = one_line(message.worded(option))
        asks_for_fields = level == "error" and bool(named & _READING_FIELDS)
        text = self._worded(message)
        # A translation stands for every message of its code, so it may say less than this one.
        lines = [english] if level == "error" and english not in text else []
        return Notice(level, text, self._labels["detail"], lines, asks_for_fields)

    def _worded(self, message: Message) -> str:
        text = one_line(message.worded(self._option, self._templates))
        return text if message.code in self._templates else self._labels["in_english"].format(text)

    def _option(self, option: Option) -> str:
        if option.name in _FIELDS:
            return self._labels["field"].format(self._labels[option.name])
        return self._labels["flag"].format(option.flag())


def page_job(
    shape: type[Request],
    work: Callable[[Request, Models, Notices], dict[str, Any]],
    body: bytes,
    models: Models,
) -> Reply:
    """Reply with what `work` makes, and with the notices that it has not taken."""
    request = parse(body, shape)
    with sent_to(notices := Notices(request.language)):
        try:
            made = work(request, models, notices)
        except SubtopicError as error:
            notices.messages.append((logging.ERROR, error))
            made = {"has_failed": True}
    if isinstance(request, PageRequest):
        made["replies"] = request.replies
    return Reply(to_json({**made, "notices": notices.take()}).encode())


def _without_source(message: Message) -> Message:
    return Message(message.code, message.template, **message.fields | {"source": None})
