"""A segmenter's options as plain values, which a framework saves or keys a cache on."""

from collections.abc import Mapping
from dataclasses import fields
from hashlib import blake2b
from pathlib import Path
from typing import Any
from uuid import uuid4

import cloudpickle

from subtopic.errors import UsageError
from subtopic.segmenter import Segmenter


def settings_of(segmenter: Segmenter) -> dict[str, Any]:
    """Return the options in JSON's own types. An object is only told apart from others."""
    return {name: _plain(name, value) for name, value in _options(segmenter).items()}


def restored(saved: Segmenter | Mapping[str, Any], options: Mapping[str, Any]) -> Segmenter:
    """Return the segmenter that was saved, whole or as its settings, with `options` changed."""
    settings = {**(_options(saved) if isinstance(saved, Segmenter) else saved), **options}
    if lost := [name for name, value in settings.items() if isinstance(value, Mapping)]:
        raise UsageError(
            "lost_settings",
            "The saved settings do not hold the {lost}. "
            "Give it again, as in from_dict(saved, {first}=...).",
            lost=" or the ".join(lost),
            first=lost[0],
        )
    return Segmenter(**settings)


def _options(segmenter: Segmenter) -> dict[str, Any]:
    return {field.name: getattr(segmenter, field.name) for field in fields(segmenter)}


def _plain(name: str, value: object) -> object:
    is_secret = name == "llm" and isinstance(value, str)  # a key may be typed into an address
    if isinstance(value, str | int | float | None) and not is_secret:
        return value
    if isinstance(value, Path):
        return str(value)
    if name == "encoder" and isinstance(model := getattr(value, "name", None), str):
        value = model if model not in ("", "unknown") else value  # spares reading its weights
    return {"fingerprint": _fingerprint(value)}


def _fingerprint(value: object) -> str:
    """Hash an object's state, or a function's code and what it closes over."""
    try:
        return blake2b(cloudpickle.dumps(value), digest_size=16).hexdigest()
    except Exception:  # whatever its own pickling raises: it then matches nothing
        return uuid4().hex
