"""What the command would print on standard error, in the page's language and terms."""

import logging
import re
from dataclasses import asdict, dataclass
from typing import Any, Literal

from subtopic.errors import UsageError
from subtopic.feedback.report import Unread
from subtopic.feedback.wording import WORDING
from subtopic.server.language import LABELS, language_of
from subtopic.server.page.request import PageRequest
from subtopic.writers.json import to_json
from subtopic.writers.safe import one_line

Level = Literal["error", "warning", "routine"]

_ORDER = ("error", "warning", "routine")
_FIELDS = {"--column": "column", "--id-column": "id_column", "--encoding": "encoding"}
# The readers' usual notes, under the labels that put them into words.
_ROUTINE = {
    "read_as": re.compile(r"(.*): read as (\S+) \("),
    "texts_under": re.compile(r"(.*): the texts are under (.*) \(--column"),
}


@dataclass(frozen=True)
class Notice:
    level: Level
    text: str
    detail: str = ""  # the library's own words, in English
    asks_for_fields: bool = False  # the remedy lies in the fields for misread files


class Notices(logging.Handler):
    """Gathers the library's notes too, for use with `sent_to`."""

    def __init__(self, request: PageRequest) -> None:
        super().__init__()
        self._request = request
        self._lang = language_of(request.language)
        self._labels = LABELS[self._lang]
        self._notices: dict[Notice, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.WARNING:
            self._add(Notice("warning", self._labels["warning"].format(self._plain(message))))
            return
        for label, pattern in _ROUTINE.items():
            if match := pattern.match(message):
                return self.say("routine", label, *match.groups())
        self._add(Notice("routine", self._plain(message)))

    def say(self, level: Level, label: str, *values: object) -> None:
        self._add(Notice(level, one_line(self._labels[label].format(*values))))

    def unread(self, file: Unread) -> None:
        """Name a file that gave no text, with what to do about it."""
        cause = WORDING[self._lang].cause(file)
        request = self._request
        if file.cause in ("no_column", "unclear_column") and (request.column or request.id_column):
            cause = self._labels["column_set"]
        label = "unreadable" if file.is_essay else "passed_over"
        text = self._plain(self._labels[label].format(file.name, cause))
        detail = "" if file.cause == "other" else self._plain(file.detail)
        level: Level = "error" if file.is_essay else "warning"
        self._add(
            Notice(level, text, detail, file.cause in ("no_column", "unclear_column", "encoding"))
        )

    def refused(self, error: UsageError) -> None:
        """Of the page's fields only the encoding can be wrong in itself."""
        if "--encoding" in str(error):
            text = one_line(self._labels["unknown_encoding"].format(self._request.encoding))
            self._add(Notice("error", text, asks_for_fields=True))
        else:
            self._add(Notice("error", self._plain(str(error))))

    def reply(self, written: dict[str, Any]) -> bytes:
        """Return the body of the answer, with the gravest notices first."""
        notices = sorted(self._notices, key=lambda notice: _ORDER.index(notice.level))
        return to_json({**written, "notes": list(map(asdict, notices))}).encode()

    def _add(self, notice: Notice) -> None:
        self._notices[notice] = None

    def _plain(self, message: str) -> str:
        """Name the page's fields in place of the command's flags."""
        for flag, field in _FIELDS.items():
            message = message.replace(flag, f"“{self._labels[field]}”")
        return one_line(message)
