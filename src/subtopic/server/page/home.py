"""The page itself, in the reports' design and the visitor's language."""

from collections.abc import Mapping
from typing import Any

from jinja2 import ChoiceLoader, PackageLoader

from subtopic.readers.folders import PASSED_OVER
from subtopic.readers.formats import BY_EXTENSION
from subtopic.server.jobs import destination_of
from subtopic.server.page.languages import LABELS, language_of
from subtopic.server.schema import MAX_BODY_BYTES
from subtopic.version import VERSION
from subtopic.writers.html.page import LOADER, TEMPLATES

SCRIPTS = f"static/{VERSION}"  # so that after an upgrade no browser runs those that it has cached

_TEMPLATES = TEMPLATES.overlay(loader=ChoiceLoader([PackageLoader("subtopic.server.page"), LOADER]))


def home_page(languages: str, llm: Mapping[str, Any]) -> str:
    """Return the page in the first language of an Accept-Language header, or else in English."""
    lang = language_of(languages)
    destination = destination_of(llm) if llm else None
    settings = {
        "destination": destination,
        "labels": LABELS[lang],
        "maxBytes": MAX_BODY_BYTES,
        "extensions": [*BY_EXTENSION],
        "passedOver": PASSED_OVER,
    }
    return _TEMPLATES.get_template("home.html").render(
        lang=lang,
        labels=LABELS[lang],
        languages=LABELS,
        settings=settings,
        scripts=SCRIPTS,
        llm=destination,
    )
