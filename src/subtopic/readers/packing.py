"""Compressed files, unpacked as they are read."""

import io
import sys
from typing import BinaryIO, NamedTuple

from subtopic.errors import InputError, import_extra


class Packing(NamedTuple):
    module: str  # its `open` takes a binary stream
    signatures: tuple[bytes, ...]


_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
PACKINGS = {
    ".gz": Packing("gzip", (b"\x1f\x8b",)),
    ".xz": Packing("lzma", (b"\xfd7zXZ\0",)),
    ".zst": Packing(_ZSTD, (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")),  # the second from pzstd
    ".bz2": Packing("bz2", tuple(b"BZh%d1AY&SY" % level for level in range(1, 10))),
}
PACKINGS[".zstd"] = PACKINGS[".zst"]


def packing_of(head: bytes) -> Packing | None:
    """Go by the bytes, since a browser may unpack a download and keep its name."""
    return next((each for each in PACKINGS.values() if head.startswith(each.signatures)), None)


class Unpacked(io.RawIOBase):
    """What a stream unpacks to. All that comes before a fault is given before the fault is."""

    def __init__(self, stream: BinaryIO, packing: Packing) -> None:
        module = import_extra(packing.module, extra="formats", purpose="Unpacking this file")
        self._stream = module.open(stream)
        self._fault: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        size = 0
        try:
            while not self._fault and (data := self._stream.read1(len(buffer) - size)):
                buffer[size : size + len(data)] = data
                size += len(data)
        except Exception as error:  # each module has errors of its own
            self._fault = error
        if self._fault and not size:
            raise InputError(
                "damaged",
                "the packed file is damaged or cut short ({cause}). Copy or pack it again.",
                cause=str(self._fault),
            ) from self._fault
        return size
