"""Fill a template, in the language of its readers."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from subtopic.writers.safe import printable

LOADER = PackageLoader("subtopic.writers.html")
TEMPLATES = Environment(
    loader=LOADER,
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, lang: str, **values: Any) -> str:
    """Return a whole page. `lang` is one of the tables of labels.toml."""
    page = TEMPLATES.get_template(template).render(lang=lang, labels=_labels()[lang], **values)
    return printable(page)


@cache
def _labels() -> Mapping[str, Mapping[str, str]]:
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text("utf-8"))
