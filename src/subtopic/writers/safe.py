"""Users' text, made fit for where it is written."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")
# Control characters but tabs and line ends, and the marks that reorder what follows them.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069](?<!\r(?=\n))")


def encodable(text: str) -> str:
    """Replace lone surrogates, which no encoding can hold, with U+FFFD."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def printable(text: str) -> str:
    """Also replace what could drive a terminal. Tabs and line ends stay."""
    return _CONTROL.sub(lambda match: " " if match[0].isspace() else "\ufffd", encodable(text))


def one_line(text: str) -> str:
    """Return printable text with a single space for each run of whitespace."""
    return printable(" ".join(text.split()))
