"""What the default method knows of a domain, and how a model holds it."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Floats, Vectors
from subtopic.errors import InputError
from subtopic.methods.hybrid import cues
from subtopic.methods.hybrid.associations import DIMENSIONS, WordVectors
from subtopic.methods.hybrid.evidence import Evidence, gather
from subtopic.methods.hybrid.network import Network, shipped
from subtopic.model import Model
from subtopic.text.words import Words

_unpacked: "WeakKeyDictionary[Model, Knowledge]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Knowledge:
    """Cold, it is empty. A corpus adds associations and cues; known breaks add a network."""

    associations: WordVectors | None = None
    cue_weights: Vectors | None = None
    network: Network | None = None

    def evidence(self, words: Words, lang: str, embeddings: Vectors | None) -> Evidence:
        evidence = gather(words, lang, self.associations, embeddings)
        if self.cue_weights is not None:
            evidence.add_learned_cues(cues.learned_odds(words, self.cue_weights))
        return evidence

    def chances(self, evidence: Evidence, layout_odds: Floats | float = 0.0) -> Floats:
        return (self.network or shipped()).chances(evidence, layout_odds)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        arrays: dict[str, NDArray[Any]] = self.network._asdict() if self.network else {}
        if self.associations:
            arrays |= {"rows": self.associations.rows, "vectors": self.associations.vectors}
        if self.cue_weights is not None:
            used = self.cue_weights.any(axis=1)
            arrays |= {"cue_slots": np.packbits(used), "cue_weights": self.cue_weights[used]}
        return arrays

    @classmethod
    def of(cls, model: Model) -> "Knowledge":
        if model not in _unpacked:
            _unpacked[model] = cls._unpack(model)
        return _unpacked[model]

    @classmethod
    def _unpack(cls, model: Model) -> "Knowledge":
        def array(name: str, shape: tuple[int, ...], dtype: type = np.float32) -> NDArray[Any]:
            found = model.learned.get(name, np.empty(0))
            # The kernels index with these unchecked.
            if found.shape != shape or found.dtype != dtype or (name == "rows" and found.min() < 0):
                raise InputError(f"The model is damaged: '{name}' is not valid. Train it again.")
            return np.ascontiguousarray(found)

        rows = array("rows", (len(model.counts.terms) + 1,), np.int64)
        vectors = array("vectors", (rows.max() + 1, DIMENSIONS))
        cue_weights = network = None
        if "cue_slots" in model.learned:
            used = np.flatnonzero(np.unpackbits(array("cue_slots", (cues.SLOTS // 8,), np.uint8)))
            cue_weights = np.zeros((cues.SLOTS, 2), np.float32)
            cue_weights[used] = array("cue_weights", (len(used), 2))
        if "hidden" in model.learned:
            parts = shipped()._asdict().items()
            network = Network(*(array(name, part.shape) for name, part in parts))
        return cls(WordVectors(model.counts, rows, vectors), cue_weights, network)
