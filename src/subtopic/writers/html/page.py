"""Fill a template, in the language of its readers."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from subtopic.document import Document
from subtopic.text.chinese import simplify
from subtopic.text.detection import detect_language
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


def page_language(documents: Sequence[Document]) -> str:
    """Return Chinese, in the documents' own script, if most of them are in it; else English."""
    chinese = [d.text for d in documents if (d.lang or detect_language(d.text)) == "zh"]
    if 2 * len(chinese) <= len(documents):
        return "en"
    sample = "".join(text[:500] for text in chinese)
    traditional = sum(map(str.__ne__, sample, simplify(sample)))
    return "zh-Hant" if traditional > len(sample) / 20 else "zh-Hans"


@cache
def _labels() -> Mapping[str, Mapping[str, str]]:
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text("utf-8"))
