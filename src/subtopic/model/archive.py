"""The container of a model file: a zip of JSON and .npy members, and nothing that can run."""

import json
import math
import os
from collections.abc import Mapping
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy

from subtopic.errors import InputError
from subtopic.files import atomic_write

FORMAT = "subtopic-model"
VERSION = 3
HEADER = "model.json"
MOST_BYTES = 8 << 30  # unpacked
MOST_INFLATION = 20  # models are written uncompressed; zipping one again gains far less
_MOST_HEADER_BYTES = 1 << 20


def write(
    path: str | os.PathLike[str], header: Mapping[str, Any], members: Mapping[str, Any]
) -> None:
    """Write each member as JSON or .npy, by its name. The same contents give the same bytes."""
    members = {HEADER: {"format": FORMAT, "version": VERSION, **header}, **members}
    with atomic_write(path) as file, ZipFile(file, "w") as archive:
        for name, value in members.items():
            entry = ZipInfo(name)  # dated 1980, whenever it is written
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            with archive.open(entry, "w", force_zip64=True) as member:
                if name.endswith(".npy"):
                    npy.write_array(member, np.asarray(value, order="C"), allow_pickle=False)
                else:
                    text = json.dumps(value, ensure_ascii=False, indent=0)
                    member.write(text.encode("utf-8", "surrogatepass"))
        if _unpacked_size(archive) > MOST_BYTES:
            raise InputError(
                "model_too_large",
                "the model is over the limit of {most} GB. "
                "Train on less text, or with a smaller {--window}.",
                source=os.fspath(path),
                most=MOST_BYTES >> 30,
            )


def read(path: str | os.PathLike[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the header and the other members."""
    name = os.fspath(path)
    try:
        file = open(path, "rb")  # noqa: SIM115 - only opening has this message
    except OSError as error:
        raise InputError(
            "model_unreadable",
            "cannot be read ({cause}). Name a file that `subtopic train` wrote.",
            source=name,
            cause=error.strerror,
        ) from error
    try:
        with file:
            if file.read(2) != b"PK":
                raise _foreign(name)
            with ZipFile(file) as archive:
                header = _header(archive, name)
                _check_size(archive, name, os.fstat(file.fileno()).st_size)
                return header, {each: _member(archive, each) for each in archive.namelist()}
    except (InputError, MemoryError):
        raise
    except Exception as error:  # zipfile, zlib, json and numpy each raise several kinds
        raise damaged(name, "it is cut short or altered") from error


def damaged(name: str | None, cause: str) -> InputError:
    template = "the model is damaged ({cause}). Copy it afresh or train it again."
    return InputError("damaged_model_file", template, source=name, cause=cause)


def _foreign(name: str) -> InputError:
    template = "not a subtopic model. Make one with `subtopic train`."
    return InputError("not_a_model", template, source=name)


def _header(archive: ZipFile, name: str) -> dict[str, Any]:
    if HEADER not in archive.namelist() or archive.getinfo(HEADER).file_size > _MOST_HEADER_BYTES:
        raise _foreign(name)
    header = _member(archive, HEADER)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise _foreign(name)
    version = header.get("version")
    if type(version) is not int or version < 1:
        raise damaged(name, "it has no format version")
    if version > VERSION:
        raise InputError(
            "model_too_new",
            "the model has format version {version}, newer than the {newest} that this release "
            "reads. Upgrade subtopic, or train the model again.",
            source=name,
            version=version,
            newest=VERSION,
        )
    return header


def _unpacked_size(archive: ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())


def _check_size(archive: ZipFile, name: str, file_size: int) -> None:
    size = _unpacked_size(archive)
    if size > min(MOST_BYTES, MOST_INFLATION * file_size + _MOST_HEADER_BYTES):
        raise InputError(
            "model_unpacks_too_far",
            "unpacks to {size:,} bytes, over a model's limit of {most} GB or {times} times the "
            "file's size. Use the file as `subtopic train` wrote it.",
            source=name,
            size=size,
            most=MOST_BYTES >> 30,
            times=MOST_INFLATION,
        )


def _member(archive: ZipFile, name: str) -> Any:
    entry = archive.getinfo(name)
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("zipfile unpacks the other kinds without a bound")
    with archive.open(entry) as member:
        if name.endswith(".npy"):
            return _array(member, entry.file_size)
        return json.loads(member.read(entry.file_size)) if name.endswith(".json") else None


def _array(member: IO[bytes], size: int) -> np.ndarray:
    """Read an array, after checking that its header asks for no more memory than the member has."""
    npy.read_magic(member)
    shape, _, dtype = npy.read_array_header_1_0(member)
    if dtype.hasobject or math.prod(shape) * dtype.itemsize != size - member.tell():
        raise ValueError("the array's header disagrees with its size")
    member.seek(0)
    return npy.read_array(member, allow_pickle=False)
