"""What the default method has learned of a domain, and how a model holds it."""

from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Vectors
from subtopic.errors import InputError
from subtopic.methods.base import Example
from subtopic.methods.hybrid import migration
from subtopic.methods.hybrid.features import cues
from subtopic.methods.hybrid.features.associations import DIMENSIONS, Associations
from subtopic.methods.hybrid.features.table import Features, extract
from subtopic.methods.hybrid.head import SHAPES, Head
from subtopic.methods.hybrid.network import Pretrained, shipped
from subtopic.methods.hybrid.versions import head_format
from subtopic.model import Model
from subtopic.model.subtopics import Subtopics
from subtopic.search.decision import CALIBRATED, USUAL, Decision
from subtopic.text.analysis import Analysis

_LARGEST = 1e4  # training never comes near it, and sums of such weights cannot overflow
_TRUSTED = 0.5  # from here, subtopics show that the kind of text is a known one

_unpacked: "WeakKeyDictionary[Model, Parameters]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Parameters:
    """With no model there are none. A corpus adds associations and cues; known breaks, a head."""

    associations: Associations | None = None
    cue_weights: Vectors | None = None
    head: Head | None = None
    decision: Decision = USUAL
    pretrained: Pretrained = field(default_factory=shipped)  # the head's, if there is one
    subtopics: Subtopics | None = None

    def features(self, text: Analysis | Example) -> Features:
        features = extract(text.words, text.lang, text.speakers, self.associations, text.embeddings)
        if self.cue_weights is not None:
            features.add_learned_cues(cues.learned_logits(text.words, self.cue_weights))
        return features

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays: dict[str, NDArray[Any]] = self.head._asdict() if self.head else {}
        if self.associations:
            arrays |= {"rows": self.associations.rows, "vectors": self.associations.vectors}
        if self.cue_weights is not None:
            used = self.cue_weights.any(axis=1)
            arrays |= {"cue_slots": np.packbits(used), "cue_weights": self.cue_weights[used]}
        return arrays

    @classmethod
    def of(cls, model: Model) -> "Parameters":
        if model not in _unpacked:
            _unpacked[model] = cls._unpack(model)
        return _unpacked[model]

    @classmethod
    def _unpack(cls, model: Model) -> "Parameters":
        def array(name: str, shape: tuple[int, ...], dtype: type = np.float32) -> NDArray[Any]:
            found = model.learned.get(name, np.empty(0))
            if found.shape != shape or found.dtype != dtype or not _is_in_range(found):
                raise InputError(
                    "damaged_model",
                    "The model is damaged: '{array}' is not valid. Train it again.",
                    array=name,
                )
            return np.ascontiguousarray(found)

        rows = array("rows", (len(model.counts.terms) + 1,), np.int64)
        vectors = array("vectors", (rows.max() + 1, DIMENSIONS))
        associations, cue_weights = Associations(model.counts, rows, vectors), None
        if "cue_slots" in model.learned:
            used = np.flatnonzero(np.unpackbits(array("cue_slots", (cues.SLOTS // 8,), np.uint8)))
            cue_weights = np.zeros((cues.SLOTS, 2), np.float32)
            cue_weights[used] = array("cue_weights", (len(used), 2))
        if "hidden" not in model.learned:
            is_known = model.subtopics and model.subtopics.trust >= _TRUSTED
            decision = CALIBRATED if is_known else USUAL
            return cls(associations, cue_weights, decision=decision, subtopics=model.subtopics)
        if earlier := head_format(model.versions):
            head = earlier.widen(Head(*map(array, Head._fields, earlier.shapes)))
            return cls(associations, cue_weights, head, earlier.decision, migration.network_2())
        return cls(associations, cue_weights, Head(*map(array, Head._fields, SHAPES)), CALIBRATED)


def _is_in_range(array: NDArray[Any]) -> bool:
    """The kernels index with whole numbers unchecked."""
    is_weight = array.dtype.kind == "f"
    return bool((abs(array) < _LARGEST if is_weight else array >= 0).all())
