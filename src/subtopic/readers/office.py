"""What office files share: their errors, and zip archives, which can hide their size."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from subtopic.errors import InputError, SubtopicError
from subtopic.readers import limits
from subtopic.readers.source import Source

ZIP = b"PK\x03\x04"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # Office before 2007, and the wrapper of encrypted files since

_MARKUP = (".xml", ".rels", ".html", ".xhtml", ".htm", ".opf", ".ncx")
_MEDIA = re.compile(
    r"(?i)^(?:word|ppt|xl)/(?:media|embeddings|fonts)/|^(?:Pictures|Media|Fonts)/"
    r"|\.(?:png|jpe?g|gif|bmp|tiff?|webp|mp[34]|m4[av]|mov|webm|ogg|wav|[ot]tf|woff2?)$"
)


def encrypted() -> InputError:
    return InputError(
        "encrypted",
        "the file is encrypted. Open it with its password, and save a copy without one.",
    )


def scanned() -> InputError:
    return InputError(
        "scanned", "it holds no text, so it is scanned or blank. Run OCR on it first."
    )


def damaged(kind: str, cause: str) -> InputError:
    return InputError(
        "damaged",
        "the file is damaged, or is not {kind} ({cause}). Open it and save it again.",
        kind=kind,
        cause=cause,
    )


@contextmanager
def reporting_damage(kind: str) -> Iterator[None]:
    """Turn whatever a parser raises on a broken file into one error, as they document no list."""
    try:
        yield
    except (SubtopicError, GeneratorExit, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in a parser written in Rust is no Exception
        raise damaged(kind, " ".join(str(error).split())[:100] or type(error).__name__) from error


def open_package(source: Source) -> zipfile.ZipFile:
    """Open and check a zip archive. A file on disk is read in place, so its media cost nothing."""
    if source.head.startswith(ZIP) and source.stream.seekable():
        archive = zipfile.ZipFile(source.stream)
    else:
        data = source.data()
        if data.startswith(COMPOUND_FILE):
            check_compound_file(data)
            raise InputError(
                "unsupported",
                "it is in the old .doc or .ppt format. Open it and save it as .docx or .pptx.",
            )
        archive = zipfile.ZipFile(io.BytesIO(data))
    check_package(archive)
    return archive


def check_compound_file(data: bytes) -> None:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise encrypted()


def check_package(archive: zipfile.ZipFile) -> None:
    """Refuse a file that is encrypted or unpacks to too much, before a parser sees it."""
    too_large = limits.too_large("what the file unpacks to", limits.UNPACKED_SIZE)
    members = [member for member in archive.infolist() if not _MEDIA.search(member.filename)]
    if any(member.flag_bits & 1 for member in members):
        raise encrypted()
    if sum(member.file_size for member in members) > limits.UNPACKED_SIZE:
        raise too_large
    # The stated sizes may be false, so count what really comes out.
    size = 0
    for member in members:
        stated, member.file_size = member.file_size, 2 * limits.UNPACKED_SIZE
        with archive.open(member) as stream:
            while chunk := stream.read(limits.MB):
                size += len(chunk)
                if size > limits.UNPACKED_SIZE:
                    raise too_large
            if stream.tell() != stated:
                raise zipfile.BadZipFile(f"{member.filename} is not of its stated size")
        member.file_size = stated
    manifest = "META-INF/manifest.xml"  # OpenDocument's
    if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
        raise encrypted()


def check_markup(archive: zipfile.ZipFile, size: int = limits.WORD_MARKUP_SIZE) -> None:
    """Parsed XML takes many times its size in memory, so it has lower limits."""
    members = [member for member in archive.infolist() if member.filename.endswith(_MARKUP)]
    if sum(member.file_size for member in members) > size:
        raise limits.too_large("the markup that it unpacks to", size)
    tags = (xml.count(b"<") - xml.count(b"</") for xml in map(archive.read, members))
    limits.check_pieces(sum(tags), limits.MARKUP_PIECES)


def without_media(archive: zipfile.ZipFile, change: Callable[[bytes], bytes] = bytes) -> io.BytesIO:
    """Return an uncompressed copy of an archive, in which pictures, sound and video are empty."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, b"" if _MEDIA.search(name) else change(archive.read(name)))
    stream.seek(0)
    return stream
