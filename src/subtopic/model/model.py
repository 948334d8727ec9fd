"""A trained model, and its members in a model file."""

import math
import operator
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from subtopic.arrays import Ints
from subtopic.errors import UsageError
from subtopic.model import archive
from subtopic.model.counts import Counts
from subtopic.model.pairs import WIDEST_WINDOW, Pairs
from subtopic.model.passages import Passages
from subtopic.model.subtopics import CONTEXT_WIDTH, CUES, Chain, Subtopics
from subtopic.rows import MOST_KEYWORDS
from subtopic.text import UNITS

BREAKS = ("given", "headings", "paragraphs", "none")  # in the order that `auto` prefers them
_FREQUENCIES = ("frequency", "unit_frequency", "document_frequency")
_CUES = ("cues", "cue_weights", "context_weights")
_NUMBERS = ("bias", "usual_vote", "trust", "coverage")
_LARGEST_WEIGHT = 100  # training never comes near it


@dataclass(frozen=True, eq=False)
class Model:
    """What training took from a corpus. Make one with `train` or `load`.

    Attributes:
        unit: What the corpus was split into, and so what a `Segmenter` uses by default.
        breaks: Which of the corpus's breaks it learned from, or "none".
        encoder: The name of the encoder that it was trained with, if any.
    """

    counts: Counts
    unit: str = "sentence"
    breaks: str = "none"
    encoder: str | None = None
    segment_length: tuple[float, float] | None = None  # mean and deviation, in units
    languages: Mapping[str, int] = field(default_factory=dict)  # with their numbers of documents
    spellings: Sequence[str] = field(default=(), repr=False)  # each term's usual one, to show
    learned: Mapping[str, np.ndarray] = field(default_factory=dict, repr=False)  # for `hybrid`
    versions: Mapping[str, str] = field(default_factory=dict, repr=False)  # none in format 1
    subtopics: Subtopics | None = field(default=None, repr=False)  # from an unmarked corpus

    @property
    def window(self) -> int:
        return self.counts.pairs.window

    def spelling(self, row: int) -> str:
        """Return a term as the corpus most often writes it."""
        return (self.spellings or self.counts.terms)[row]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a file, whole or not at all.

        Args:
            path: The file, which is replaced if it exists.
        """
        _check_path(path)
        counts = self.counts
        header: dict[str, Any] = {
            "unit": self.unit,
            "window": self.window,
            "breaks": self.breaks,
            "encoder": self.encoder,
            "segment_length": self.segment_length,
            "languages": dict(self.languages),
            "documents": counts.documents,
            "units": counts.units,
            "passages": counts.passages is not None,
            "learned": sorted(self.learned),
            "versions": dict(self.versions),
        }
        arrays = {name: getattr(counts, name) for name in _FREQUENCIES}
        arrays |= {"pairs/starts": counts.pairs.starts, "pairs/packed": counts.pairs.packed}
        if counts.passages:
            arrays |= {f"passages/{name}": array for name, array in vars(counts.passages).items()}
        arrays |= {f"learned/{name}": array for name, array in self.learned.items()}
        words = {"terms.json": list(counts.terms), "spellings.json": list(self.spellings)}
        if subtopics := self.subtopics:
            header["subtopics"] = {name: getattr(subtopics, name) for name in _NUMBERS}
            header["subtopics"]["chains"] = len(subtopics.chains)
            words["subtopics/terms.json"] = list(subtopics.terms)
            arrays |= {f"subtopics/{name}": getattr(subtopics, name) for name in _CUES}
            for number, chain in enumerate(subtopics.chains):
                arrays |= {f"subtopics/{number}/{n}": a for n, a in chain._asdict().items()}
        members = {f"{name}.npy": arrays[name] for name in sorted(arrays)}
        archive.write(path, header, words | members)


def load(path: str | os.PathLike[str]) -> Model:
    """Read a model that `Model.save` or `subtopic train` wrote.

    Args:
        path: The file. It is checked, and nothing in it is run.
    """
    _check_path(path)
    header, members = archive.read(path)
    try:
        return _model(header, members)
    except KeyError as error:
        raise archive.damaged(os.fspath(path), f"it lacks {error}") from error
    except _Invalid as error:
        raise archive.damaged(os.fspath(path), f"'{error}' is not valid") from error


def _check_path(path: object) -> None:
    if not isinstance(path, str | os.PathLike):
        raise UsageError(
            "model_path",
            "A model's path must be a str or a Path, not {kind}.",
            kind=type(path).__name__,
        )


# Kernels index with these numbers unchecked, so every part of a file is checked.


class _Invalid(Exception):
    """Names the part of a file that training could not have written."""


def _require(sound: object, name: str) -> None:
    if not sound:
        raise _Invalid(name)


def _model(header: Mapping[str, Any], members: Mapping[str, Any]) -> Model:
    _require(header["unit"] in list(UNITS), "unit")
    _require(header["breaks"] in BREAKS, "breaks")
    _require(isinstance(header["encoder"], str | None), "encoder")
    if (length := header["segment_length"]) is not None:
        _require(_is_list(length, float) and len(length) == 2, "segment_length")
        _require(all(0 <= value < math.inf for value in length), "segment_length")
        length = tuple(length)
    _require(_is_list(header["learned"], str), "learned")
    learned = {name: members[f"learned/{name}.npy"] for name in header["learned"]}
    for array in learned.values():
        _require(array.dtype.kind != "f" or np.isfinite(array).all(), "learned")
    counts = _counts(header, members)
    languages, spellings = header["languages"], members["spellings.json"]
    _require(isinstance(languages, dict) and _is_list(list(languages.values()), int), "languages")
    _require(_is_list(spellings, str) and len(spellings) in (0, len(counts.terms)), "spellings")
    versions = header["versions"] if header["version"] > 1 else {}
    _require(isinstance(versions, dict) and _is_list(list(versions.values()), str), "versions")
    settings = {name: header[name] for name in ("unit", "breaks", "encoder", "languages")}
    settings["versions"] = versions
    if "subtopics" in header:
        settings["subtopics"] = _subtopics(header["subtopics"], members)
    return Model(counts, **settings, segment_length=length, spellings=spellings, learned=learned)


def _counts(header: Mapping[str, Any], members: Mapping[str, Any]) -> Counts:
    terms = members["terms.json"]
    _require(_is_list(terms, str) and all(map(operator.lt, terms, terms[1:])), "terms")
    for name, most in (("window", WIDEST_WINDOW), ("documents", 1 << 60), ("units", 1 << 60)):
        _require(type(header[name]) is int and 1 <= header[name] <= most, name)
    frequencies = {name: _vector(members, name) for name in _FREQUENCIES}
    for name, array in frequencies.items():
        _require(len(array) == len(terms) and array.min(initial=1) > 0, name)
    # The packed bytes are checked as they are unpacked, which most runs never need.
    packed = _vector(members, "pairs/packed", np.uint8)
    starts = _starts(members, "pairs/starts", len(terms), len(packed))
    return Counts(
        terms=terms,
        documents=header["documents"],
        units=header["units"],
        pairs=Pairs(header["window"], starts, packed),
        passages=_passages(header, members, len(terms)) if header["passages"] else None,
        **frequencies,
    )


def _passages(header: Mapping[str, Any], members: Mapping[str, Any], terms: int) -> Passages:
    keywords = _vector(members, "passages/keywords")
    _require(((keywords >= 0) & (keywords < terms)).all(), "passages/keywords")
    unit_starts = _starts(members, "passages/unit_starts", header["units"], len(keywords))
    _require(np.diff(unit_starts).max() <= MOST_KEYWORDS, "passages/unit_starts")
    documents = _starts(members, "passages/document_starts", header["documents"], header["units"])
    return Passages(keywords, unit_starts, documents)


def _subtopics(header: Any, members: Mapping[str, Any]) -> Subtopics:
    _require(isinstance(header, dict) and type(header["chains"]) is int, "subtopics")
    numbers = {name: header[name] for name in _NUMBERS}
    for name, number in numbers.items():
        _require(type(number) is float and abs(number) < _LARGEST_WEIGHT, name)
    for name in ("trust", "coverage"):
        _require(0 <= numbers[name] <= 1, name)
    _require(header["chains"] > 0 or not numbers["trust"], "chains")
    terms, cues = members["subtopics/terms.json"], _vector(members, "subtopics/cues")
    _require(_is_list(terms, str), "subtopics/terms")
    _require(((cues >= 0) & (cues < CUES)).all(), "subtopics/cues")

    def array(name: str, dtype: type, *shape: int, least: float = -_LARGEST_WEIGHT) -> np.ndarray:
        found = members[f"subtopics/{name}.npy"]
        _require(found.dtype == dtype and found.shape == shape, f"subtopics/{name}")
        _require(((found >= least) & (found < _LARGEST_WEIGHT)).all(), f"subtopics/{name}")
        return np.ascontiguousarray(found)

    def chain(number: int) -> Chain:
        size = max(1, members[f"subtopics/{number}/usage.npy"].size // 2)
        return Chain(
            array(f"{number}/emissions", np.float32, len(terms), size),
            array(f"{number}/transitions", np.float64, size + 1, size, least=1e-12),
            array(f"{number}/usage", np.float64, 2, size, least=0),
        )

    cue_weights = array("cue_weights", np.float32, len(cues))
    context_weights = array("context_weights", np.float32, CONTEXT_WIDTH)
    chains = [chain(number) for number in range(header["chains"])]
    return Subtopics(cues, cue_weights, context_weights, **numbers, terms=terms, chains=chains)


def _is_list(value: object, kind: type) -> bool:
    return isinstance(value, list) and set(map(type, value)) <= {kind}


def _vector(members: Mapping[str, Any], name: str, dtype: type = np.int64) -> np.ndarray:
    array: np.ndarray = members[f"{name}.npy"]
    _require(array.ndim == 1 and array.dtype == dtype, name)
    return array


def _starts(members: Mapping[str, Any], name: str, rows: int, items: int) -> Ints:
    starts = _vector(members, name)
    _require(len(starts) == rows + 1 and starts[0] == 0 and starts[-1] == items, name)
    _require((starts[:-1] <= starts[1:]).all(), name)
    return starts
