"""The page at /, in the reports' design and the visitor's language."""

import re
import tomllib
from pathlib import Path

from jinja2 import ChoiceLoader, PackageLoader

from subtopic.readers.folders import PASSED_OVER
from subtopic.readers.formats import BY_EXTENSION
from subtopic.server.schema import MAX_BODY_BYTES
from subtopic.writers.html.page import LOADER, TEMPLATES

_TEMPLATES = TEMPLATES.overlay(loader=ChoiceLoader([PackageLoader("subtopic.server"), LOADER]))
_LABELS = tomllib.loads(Path(__file__).with_name("labels.toml").read_text("utf-8"))


def home_page(languages: str) -> str:
    """Return the page in the first language of an Accept-Language header, or else in English."""
    if re.match(r"zh-(hant|tw|hk|mo)", languages, re.IGNORECASE):
        lang = "zh-Hant"
    else:
        lang = "zh-Hans" if languages.lower().startswith("zh") else "en"
    settings = {
        "labels": _LABELS[lang],
        "maxBytes": MAX_BODY_BYTES,
        "extensions": [*BY_EXTENSION],
        "passedOver": PASSED_OVER,
    }
    return _TEMPLATES.get_template("home.html").render(
        lang=lang, labels=_LABELS[lang], languages=_LABELS, settings=settings
    )
