"""The versions of all that a model's weights depend on."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZipFile

from subtopic.errors import InputError
from subtopic.methods.hybrid import migration, network
from subtopic.methods.hybrid.features import table
from subtopic.text import meaning

# These split text into units and words. A later one changes few words, so they are only recorded.
_TOKENIZERS = ("opencc", "pystemmer", "rjieba", "sentencex")


def current_versions() -> dict[str, str]:
    from importlib import metadata  # slow to import

    return _own_versions() | {name: metadata.version(name) for name in _TOKENIZERS}


def head_format(recorded: Mapping[str, str]) -> migration.HeadFormat | None:
    """Return the earlier format of a head with these versions, or None if it is today's.

    Refuse one that was fitted to inputs that we lack: its cuts would be noise.
    """
    if not recorded:
        return migration.FORMAT_1
    is_format_2 = recorded.get("features") == "2"
    known = _own_versions(2, migration.NETWORK_2) if is_format_2 else _own_versions()
    for name, version in known.items():
        if recorded.get(name) != version:
            raise InputError(
                "model_version",
                "The model was trained with another version of subtopic's {part}. "
                "Upgrade subtopic, or train the model again.",
                part=name,
            )
    return migration.FORMAT_2 if is_format_2 else None


def _own_versions(features: int = table.VERSION, weights: Path = network.SHIPPED) -> dict[str, str]:
    return {
        "features": str(features),
        "network": _checksum(weights),
        "vocabulary": _checksum(meaning.SHIPPED),
    }


def _checksum(path: Path) -> str:
    with ZipFile(path) as arrays:
        return f"{zlib.crc32(str([entry.CRC for entry in arrays.infolist()]).encode()):08x}"
