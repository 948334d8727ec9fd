"""The page's words, in the visitor's language."""

import re
import tomllib
from pathlib import Path

_TABLES = {
    lang: tomllib.loads((Path(__file__).with_name("wording") / f"{lang}.toml").read_text("utf-8"))
    for lang in ("en", "zh-Hans", "zh-Hant")
}
LABELS: dict[str, dict[str, str]] = {lang: table["labels"] for lang, table in _TABLES.items()}
# The templates of errors, warnings and notes, by their codes. English has its own in the source.
MESSAGES: dict[str, dict[str, str]] = {lang: table["messages"] for lang, table in _TABLES.items()}


def language_of(languages: str) -> str:
    """Return the page's language for the first one of an Accept-Language header."""
    if re.match(r"zh-(hant|tw|hk|mo)", languages, re.IGNORECASE):
        return "zh-Hant"
    return "zh-Hans" if languages.lower().startswith("zh") else "en"
