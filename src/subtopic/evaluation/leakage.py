"""Warn when a model was trained on the documents that it is about to be scored on."""

from collections.abc import Sequence

import numpy as np

from subtopic.document import Document
from subtopic.errors import warn
from subtopic.model import Model
from subtopic.rows import owners
from subtopic.text import analyze

_DOCUMENTS_TRIED = 8
_CONVINCING_KEYWORDS = 50
_DISTANCES = range(1, 20)  # in keywords, within a unit


def warn_if_learned(model: Model | None, documents: Sequence[Document]) -> None:
    """Try a few of the documents. A model keeps no text, but it does keep pairs of words."""
    if model is None or model.breaks == "none":
        return
    for document in documents[:: max(1, len(documents) // _DOCUMENTS_TRIED)]:
        if _knows_every_pair(model, document):
            warn(
                "trained_on_gold",
                "The model seems to have been trained on {name}, breaks included, which flatters "
                "the result. Train on other documents, or with {--breaks:none}.",
                name=document.id or "one of these texts",
            )
            return


def _knows_every_pair(model: Model, document: Document) -> bool:
    words = analyze(document, unit=model.unit).words
    rows = model.counts.rows(words.terms)
    if len(words.keywords) < _CONVINCING_KEYWORDS or (rows < 0).any():
        return False
    together = model.counts.cooccurrence(rows)
    unit_of = owners(words.keyword_starts)
    # Neighbours alone will not do: essays on one theme share all their phrases.
    firsts = [np.flatnonzero(unit_of[apart:] == unit_of[:-apart]) for apart in _DISTANCES]
    seconds = [first + apart for first, apart in zip(firsts, _DISTANCES, strict=True)]
    left, right = words.keywords[np.concatenate(firsts)], words.keywords[np.concatenate(seconds)]
    return len(left) > 0 and bool(together[left, right].all())
