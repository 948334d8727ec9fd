"""Pair predictions with gold documents, and put them on the gold units."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral
from operator import index
from typing import Any

from subtopic.document import Document, Span
from subtopic.errors import InputError, warn
from subtopic.evaluation.gold import Gold, nearest_gaps
from subtopic.results import Segmentation

Prediction = Segmentation | Mapping[str, Any]


def align(gold: Sequence[Gold], predicted: Iterable[Prediction]) -> list[set[int]]:
    """Return each gold document's predicted boundaries."""
    records = [_as_record(prediction, n) for n, prediction in enumerate(predicted, 1)]
    if any(reference.blind.id != "" for reference in gold):
        records = _by_id([str(reference.blind.id) for reference in gold], records)
    elif len(records) != len(gold):
        raise InputError(
            "prediction_count",
            "There are {given} predictions for {wanted} gold documents with no ids. "
            "Give one prediction for each, in the same order.",
            given=len(records),
            wanted=len(gold),
        )
    return [_on_gold_units(*pair) for pair in zip(gold, records, strict=True)]


def under_gold_ids(documents: Sequence[Document], records: Iterable[Any]) -> list[Any]:
    """Give an output record the id of the gold document with its text.

    Two people seldom keep a file at the same path, and the path is its id.
    """
    ids: dict[str | None, list[str | int]] = defaultdict(list)
    for document in documents:
        ids[document.text].append(document.id)
    known = {str(document.id) for document in documents}
    renamed = []
    for record in records:
        same = ids.get(text_of(record), [])
        is_renamed = len(same) == 1 and str(record.get("id")) not in known
        renamed.append({**record, "id": same[0]} if is_renamed else record)
    return renamed


def text_of(record: Any) -> str | None:
    """Return the text of an output record, or None for any other."""
    try:
        return "".join(segment["text"] for segment in record["segments"])
    except (KeyError, TypeError):
        return None


def _as_record(prediction: Prediction, number: int) -> Mapping[str, Any]:
    if isinstance(prediction, Segmentation):
        return {"id": prediction.id, "boundaries": prediction.boundaries, "units": prediction.units}
    if not isinstance(prediction, Mapping) or not _are_integers(prediction.get("boundaries")):
        raise InputError(
            "wrong_prediction",
            "Prediction {number} has no list of whole numbers as its 'boundaries'. "
            'Write each like {{"id": "a", "boundaries": [3, 7]}}.',
            number=number,
        )
    return prediction


def _by_id(wanted: list[str], records: list[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    for number, record in enumerate(records, 1):
        if "id" not in record:
            template = "Prediction {number} has no 'id'. Give it its gold document's id."
            raise InputError("prediction_without_id", template, number=number)
    given = [str(record["id"]) for record in records]
    for side, ids in (("gold documents", wanted), ("predictions", given)):
        if repeated := [name for name, count in Counter(ids).items() if count > 1]:
            template = "Several {side} have the id {ids}. Make the ids unique."
            raise InputError("repeated_ids", template, side=side, ids=_some(repeated))
    by_id = dict(zip(given, records, strict=True))
    unknown = sorted(by_id.keys() - wanted)
    if missing := [name for name in wanted if name not in by_id]:
        instead = f", but there is one for {_some(unknown)}" if unknown else ""
        raise InputError(
            "no_prediction",
            "There is no prediction for {ids}{instead}. "
            "Give every gold document a prediction with the same id.",
            ids=_some(missing),
            instead=instead,
        )
    if unknown:
        template = "No gold document has the id {ids}; such predictions are not scored."
        warn("unknown_ids", template, ids=_some(unknown))
    return [by_id[name] for name in wanted]


def _on_gold_units(gold: Gold, record: Mapping[str, Any]) -> set[int]:
    name = gold.blind.id
    units = gold.units if record.get("units") is None else _spans(record["units"], name)
    cuts = {int(cut) for cut in record["boundaries"]}
    if outside := [cut for cut in sorted(cuts) if not 0 < cut < len(units)]:
        raise InputError(
            "predicted_boundary_out_of_range",
            "The prediction for {name!r} has the boundary {boundary}, in {units} units. A boundary "
            "is the unit, from 0, at which a segment starts: leave out the text's start and end.",
            name=name,
            boundary=outside[0],
            units=len(units),
        )
    if units and units != gold.units and units[-1][1] == gold.length:
        return nearest_gaps(gold.units, (units[cut][0] for cut in cuts))
    if len(units) != len(gold.units):
        raise InputError(
            "other_units",
            "The prediction for {name!r} has the units of another text. "
            "Segment the gold text itself.",
            name=name,
        )
    return cuts


def _spans(units: Any, name: str | int) -> tuple[Span, ...]:
    try:
        return tuple((index(start), index(end)) for start, end in units)
    except (TypeError, ValueError):
        raise InputError(
            "wrong_predicted_units",
            "The prediction for {name!r} has 'units' that are not [start, end] pairs. "
            "Leave them out.",
            name=name,
        ) from None


def _are_integers(values: Any) -> bool:
    return (
        isinstance(values, Collection)
        and not isinstance(values, str | Mapping)
        and all(isinstance(value, Integral) and not isinstance(value, bool) for value in values)
    )


def _some(ids: list[str]) -> str:
    return repr(ids[0]) + (f" (and {len(ids) - 1} more)" if len(ids) > 1 else "")
