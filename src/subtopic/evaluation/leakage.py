"""Notice a model that has learned the very breaks that it is about to judge."""

import warnings
from collections.abc import Sequence

import numpy as np

from subtopic.document import Document
from subtopic.errors import SubtopicWarning
from subtopic.model import Model
from subtopic.text import analyze

_DOCUMENTS_TRIED = 8
_CONVINCING_PAIRS = 50


def warn_if_learned(model: Model | None, documents: Sequence[Document]) -> None:
    """Try a few of the documents. A model keeps no text, but it does keep pairs of words."""
    if model is None or model.breaks == "none":
        return
    for document in documents[:: max(1, len(documents) // _DOCUMENTS_TRIED)]:
        if _knows_every_pair(model, document):
            message = (
                f"The model seems to have been trained on {document.id or 'one of these texts'}, "
                "breaks included, which flatters the result. "
                "Train on other documents, or with --breaks none."
            )
            warnings.warn(message, SubtopicWarning, stacklevel=2)
            return


def _knows_every_pair(model: Model, document: Document) -> bool:
    words = analyze(document, unit=model.unit).words
    rows = np.array([model.counts.index.get(term, -1) for term in words.terms], np.int64)
    unit_of = np.repeat(np.arange(len(words)), np.diff(words.keyword_starts))
    neighbours = np.flatnonzero(unit_of[1:] == unit_of[:-1])
    if len(neighbours) < _CONVINCING_PAIRS or (rows < 0).any():
        return False
    together = model.counts.cooccurrence(rows)
    return bool(together[words.keywords[neighbours], words.keywords[neighbours + 1]].all())
