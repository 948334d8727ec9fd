"""Compressed files, decompressed as they are read."""

import io
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, BinaryIO, NamedTuple

from subtopic.errors import InputError, import_extra

_BLOCK = 1 << 16  # bytes
_LONGEST_WINDOW = 31  # as a power of two: that of `zstd --long=31`


def _gzip(stream: BinaryIO) -> Iterator[bytes]:
    import gzip

    return iter(partial(gzip.open(stream).read1, _BLOCK), b"")


def _zstd(stream: BinaryIO) -> Iterator[bytes]:
    module = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    zstd = import_extra(module, extra="formats", purpose="Reading a zstd file")
    options = {zstd.DecompressionParameter.window_log_max: _LONGEST_WINDOW}
    return iter(partial(zstd.open(stream, options=options).read1, _BLOCK), b"")


def _xz(stream: BinaryIO) -> Iterator[bytes]:
    from lzma import LZMADecompressor

    return _every_stream(stream, LZMADecompressor)


def _bzip2(stream: BinaryIO) -> Iterator[bytes]:
    from bz2 import BZ2Decompressor

    return _every_stream(stream, BZ2Decompressor)


def _every_stream(file: BinaryIO, new_decompressor: Callable[[], Any]) -> Iterator[bytes]:
    """`lzma.open` and `bz2.open` stop silently at padding, or at a later stream that is damaged."""
    data = b""
    while data := data or file.read(_BLOCK):
        if not (data := data.lstrip(b"\0")):
            continue
        decompressor = new_decompressor()
        yield decompressor.decompress(data, _BLOCK)
        while not decompressor.eof:
            data = b""
            if decompressor.needs_input and not (data := file.read(_BLOCK)):
                raise EOFError("it ends too soon")
            yield decompressor.decompress(data, _BLOCK)
        data = decompressor.unused_data


class Compression(NamedTuple):
    blocks: Callable[[BinaryIO], Iterator[bytes]]
    signatures: tuple[bytes, ...]


COMPRESSIONS = {
    ".gz": Compression(_gzip, (b"\x1f\x8b",)),
    ".xz": Compression(_xz, (b"\xfd7zXZ\0",)),
    ".zst": Compression(_zstd, (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")),  # the second is pzstd's
    ".bz2": Compression(_bzip2, tuple(b"BZh%d1AY&SY" % level for level in range(1, 10))),
}
COMPRESSIONS[".zstd"] = COMPRESSIONS[".zst"]


def compression_of(head: bytes) -> Compression | None:
    """The bytes decide, since a browser may decompress a download and keep its name."""
    return next((each for each in COMPRESSIONS.values() if head.startswith(each.signatures)), None)


class Decompressed(io.RawIOBase):
    """A compressed stream's content. All that comes before a fault is read before it is raised."""

    def __init__(self, stream: BinaryIO, compression: Compression) -> None:
        self._blocks = filter(None, compression.blocks(stream))
        self._unread = b""
        self._fault: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        size = 0
        try:
            while not self._fault and (room := len(buffer) - size):
                block = self._unread or next(self._blocks, b"")
                if not block:
                    break
                data, self._unread = block[:room], block[room:]
                buffer[size : size + len(data)] = data
                size += len(data)
        except Exception as error:  # each module has errors of its own
            self._fault = error
        if not self._fault or size:
            return size
        if isinstance(self._fault, MemoryError) or "memory" in str(self._fault):
            raise MemoryError from self._fault
        raise InputError(
            "damaged",
            "the compressed file is damaged or cut short ({cause}). Copy or compress it again.",
            cause=str(self._fault),
        ) from self._fault
