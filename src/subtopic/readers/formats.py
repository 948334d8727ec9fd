"""Which reader a file needs, by its extension or else by how it begins."""

import re
from pathlib import PurePath
from typing import NamedTuple

from subtopic.errors import InputError
from subtopic.readers.compression import COMPRESSIONS


class Format(NamedTuple):
    module: str  # under subtopic.readers, imported when first needed
    extensions: tuple[str, ...] = ()


# By the names that --input-format takes.
FORMATS = {
    "text": Format("documents.text", (".txt", ".text")),
    "markdown": Format("markup.markdown", (".md", ".markdown", ".mdx")),
    "rst": Format("markup.rst", (".rst", ".rest")),
    "notebook": Format("markup.notebook", (".ipynb",)),
    "html": Format("web.html", (".html", ".htm", ".xhtml")),
    "whole-html": Format("web.html"),
    "epub": Format("web.epub", (".epub",)),
    "email": Format("documents.email", (".eml",)),
    "jsonl": Format("records.jsonl", (".jsonl", ".ndjson")),
    "json": Format("records.json", (".json", ".json3", ".bcc")),
    "docx": Format("documents.word", (".docx",)),
    "pptx": Format("documents.slides", (".pptx",)),
    "odt": Format("documents.odt", (".odt",)),
    "rtf": Format("documents.rtf", (".rtf",)),
    "pdf": Format("documents.pdf", (".pdf",)),
    "csv": Format("tables.csv", (".csv", ".tsv")),
    "spreadsheet": Format("tables.spreadsheet", (".xlsx", ".xlsm", ".xls", ".ods")),
    "srt": Format("transcripts.subtitles", (".srt",)),
    "vtt": Format("transcripts.subtitles", (".vtt",)),
    "sbv": Format("transcripts.subtitles", (".sbv",)),
    "ass": Format("transcripts.subtitles", (".ass", ".ssa")),
    "ttml": Format("transcripts.subtitles", (".ttml", ".dfxp", ".srv1", ".srv2", ".srv3")),
    "whisper-tsv": Format("transcripts.table"),
    "choi": Format("gold.choi"),
    "wiki727k": Format("gold.wiki727k"),
}
BY_EXTENSION = {extension: name for name, each in FORMATS.items() for extension in each.extensions}
GOLD_FORMATS = ("choi", "wiki727k")
_SAVED_AS_TEXT = (*GOLD_FORMATS, "srt", "vtt", "sbv", "ass", "ttml", "whisper-tsv")

# These would otherwise be taken for plain text, or be refused for their encoding.
_UNSUPPORTED = (".doc", ".odp", ".pages", ".ppt", ".wps")
_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".zip")
MEDIA = (
    *(".aac", ".aif", ".aiff", ".amr", ".caf", ".flac", ".m4a", ".m4b", ".mka", ".mp3", ".oga"),
    *(".ogg", ".opus", ".wav", ".wma", ".3gp", ".avi", ".flv", ".m2ts", ".m4v", ".mkv", ".mov"),
    *(".mp4", ".mpeg", ".mpg", ".mts", ".mxf", ".ogv", ".vob", ".webm", ".wmv"),
    *(".ac3", ".ape", ".au", ".dss", ".mp2", ".mpga", ".silk", ".weba", ".wv"),
)

_SIGNATURES = {
    "choi": rb"={10}[ \t]*[\r\n].*[\r\n]={10}\s*\Z",
    "wiki727k": rb"={8},\d+,",
    "notebook": rb'\{\s*"cells"\s*:\s*\[\s*\{.*?"cell_type"',
    "jsonl": rb'\{ *"[^\r\n]*(?:[\r\n]+\{|\}[ \t]*[\r\n]\s*[^\s,}])',
    "json": rb'(?:\[\s*)?\{\s*(?=").*"(?:text|sentences|segs|sentence_info|alternatives|body)"\s*:',
    "pdf": rb"%PDF-\d",
    "epub": rb"PK\x03\x04.{0,100}application/epub\+zip",
    "docx": rb"PK\x03\x04.*word/document",
    "pptx": rb"PK\x03\x04.*ppt/presentation",
    "odt": rb"PK\x03\x04.{0,26}mimetype.{0,40}opendocument\.text",
    "rtf": rb"\{\\rtf",
    "spreadsheet": rb"PK\x03\x04.*(?:xl/workbook|opendocument\.spreadsheet)",
    "html": rb"(?i:<!doctype html|<html[\s>])",
    "srt": rb"\d+\s+\d+:\d\d:\d\d[,.][\d.]+ *-->",
    "ass": rb"\[Script Info\]",
    "ttml": rb"(?:<[?!][^>]*>\s*)*+"
    rb"<(?:(?:\w+:)?tt\s[^>]*w3\.org/[^>]*tt|timedtext[\s>]|transcript>\s*<text start=)",
    "whisper-tsv": rb'(?i:"?start\W{1,5}end\W{1,5}(?:speaker\W{1,5})?text)"?[ \t]*[\r\n]+'
    rb'(?:(?:"?\d+(?:\.\d+)?"?[\t,;]){2}|\Z)',
    "vtt": rb"WEBVTT\s*\Z|WEBVTT\s.*\d *-->",
    "sbv": rb"\d+:\d\d:\d\d\.\d{3},\d+:\d\d:\d\d\.\d{3}\s*[\r\n]",
}


def extension_of(name: str | PurePath) -> str:
    """Return the extension that tells the format: ".csv" for both a.CSV and a.csv.gz."""
    path = PurePath(str(name).lower())
    return PurePath(path.stem).suffix if path.suffix in COMPRESSIONS else path.suffix


def format_named(name: str) -> str | None:
    """Return the format with this name or extension, so that `tsv` and `md` are names too."""
    name = name.lower()
    return name if name in FORMATS else BY_EXTENSION.get(f".{name}")


def format_stated(name: str, input_format: str | None) -> str | None:
    """Return the format that the user or the extension names, without a look at the file."""
    if input_format:
        return format_named(input_format)
    return BY_EXTENSION.get(PurePath(name).suffix.lower())


def detect_format(name: str, head: bytes) -> str:
    extension = extension_of(name)
    if extension in _UNSUPPORTED:
        raise InputError(
            "unsupported",
            "{extension} files are not read. Save it as .docx, .pdf or .txt.",
            extension=extension,
        )
    if extension in _ARCHIVES:
        raise InputError(
            "unsupported", "{extension} files are not read. Unpack it first.", extension=extension
        )
    if extension in MEDIA:
        raise media_refusal()
    match BY_EXTENSION.get(extension):
        case None:
            return recognise(head)
        case "text":
            return found if (found := recognise(head)) in _SAVED_AS_TEXT else "text"
        case "jsonl" if is_array(head):
            return "json"
        case "csv" if re.match(_SIGNATURES["whisper-tsv"], _opening(head)):
            return "whisper-tsv"
        case named:
            return named


def media_refusal() -> InputError:
    return InputError(
        "media",
        "this is a recording, and only text is read. Transcribe it first, for example with "
        "`whisper FILE --output_format vtt`, and give the .vtt file.",
    )


def recognise(head: bytes) -> str:
    """Return the format that begins like this, or else "text"."""
    opening = _opening(head)
    for name, signature in _SIGNATURES.items():
        if re.match(signature, opening, re.DOTALL):
            return name
    return "text"


def is_array(head: bytes) -> bool:
    """Whether what should be JSONL begins as a JSON array of objects."""
    return re.match(rb"\[\s*\{", _opening(head)) is not None


def _opening(head: bytes) -> bytes:
    """The signatures are ASCII. Without NULs and a byte-order mark, UTF-16 matches them too."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
