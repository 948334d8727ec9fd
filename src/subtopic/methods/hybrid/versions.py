"""The versions of all that a model's weights depend on."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZipFile

from subtopic.errors import InputError
from subtopic.methods.hybrid import network
from subtopic.methods.hybrid.features import table
from subtopic.text import meaning

# These split text into units and words. A later one changes few words, so they are only recorded.
_TOKENIZERS = ("opencc", "pystemmer", "rjieba", "sentencex")


def current_versions() -> dict[str, str]:
    from importlib import metadata  # slow to import

    return _own_versions() | {name: metadata.version(name) for name in _TOKENIZERS}


def check_versions(recorded: Mapping[str, str]) -> None:
    """Refuse a head that was fitted to other inputs than ours: its cuts would be noise."""
    for name, version in _own_versions().items():
        if recorded.get(name) != version:
            raise InputError(
                "model_version",
                "The model was trained with another version of subtopic's {part}. "
                "Upgrade subtopic, or train the model again.",
                part=name,
            )


def _own_versions() -> dict[str, str]:
    return {
        "features": str(table.VERSION),
        "network": _checksum(network.SHIPPED),
        "vocabulary": _checksum(meaning.SHIPPED),
    }


def _checksum(path: Path) -> str:
    with ZipFile(path) as arrays:
        return f"{zlib.crc32(str([entry.CRC for entry in arrays.infolist()]).encode()):08x}"
