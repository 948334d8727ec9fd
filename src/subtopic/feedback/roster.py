"""A class's files into a list on which every student stands once, by name."""

import io
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from subtopic.document import Document
from subtopic.errors import InputError, Message, warn
from subtopic.feedback.report import STUDENT, Unread
from subtopic.feedback.wording import WORDING
from subtopic.readers import ReadOptions, read_file
from subtopic.readers.formats import format_stated
from subtopic.readers.tables.names import student_names

Entry = Document | Unread

# Any other file may be a student's work, and is listed even if it cannot be read.
_SYSTEM_FILES = re.compile(
    r"(?:^|/)(?:(?:eh)?thumbs\.db|icon\r)$|\.(?:ini|tmp|bak|log|subtopic)$"
    r"|_files/[^/]+\.(?:css|js|download|gif|ico|png|svg|woff2?|xml|thmx)$"  # of a saved web page
)
_SHORTCUTS = (".gsheet", ".gform", ".lnk", ".desktop")
_LINKS = (".gdoc", ".gslides", ".url", ".webloc")
_COPY_MARK = re.compile(r"(?: ?[(（]\d+[)）]| - (?:copy|副本|複製)| copy)$")
_HEAD_SIZE = 1 << 16  # a page's styles come before its words
_OWN_MARKUP = re.compile(
    r'<p class="brand" lang="en">subtopic</p>|\A\[\n\{"id": [^\n]*"outline": \[[^\n]*"measures": '
)


class File(NamedTuple):
    name: str
    data: bytes | None = None  # without it, the name is opened
    is_known: bool = True  # False for a file of unknown kind that was only found in a folder


class Submission(NamedTuple):
    file: str
    entry: Entry
    student: str = ""  # if a table names one

    @property
    def name(self) -> str:
        return self.entry.name if isinstance(self.entry, Unread) else str(self.entry.id)


def roster(files: Iterable[File], options: ReadOptions, lang: str | None = None) -> list[Entry]:
    """Read every file. Whatever gives no essay stays on the list, with the reason."""
    return told_apart([each for file in files for each in submissions(file, options, lang)])


def submissions(file: File, options: ReadOptions, lang: str | None = None) -> list[Submission]:
    """Return one file's essays, or why it has none."""
    if cause := _why_unread(file):
        return [Submission(file.name, Unread(file.name, cause))]
    entries = _read(file, replace(options, roster=True), lang) or [Document("", id=file.name)]
    documents = [entry for entry in entries if isinstance(entry, Document)]
    # A report that was printed to PDF, or saved again from Excel, shows only once it is read.
    if documents and _is_report(" ".join([*documents[0].metadata, documents[0].text])):
        return [Submission(file.name, Unread(file.name, "report"))]
    names = [""] * len(documents)
    is_table = format_stated(file.name, options.input_format) in ("csv", "spreadsheet")
    if is_table and not options.id_column:
        names = student_names([document.metadata for document in documents], file.name)
        if not any(names) and any(str(d.id).startswith(f"{file.name}, ") for d in documents):
            warn(
                "no_names",
                "no column of names was found, so the essays go under their rows. "
                "Name it with {--id-column}.",
                source=file.name,
            )
    named = iter(names)
    return [
        Submission(file.name, entry, entry.student if isinstance(entry, Unread) else next(named))
        for entry in entries
    ]


def told_apart(found: Sequence[Submission]) -> list[Entry]:
    """Pass over copies. Namesakes get their rows beside their names, and the rest a number."""
    found = list(_without_copies(found))
    students = Counter(each.student for each in found)
    # What all the paths have in common is no part of anyone's name.
    levels = zip(*(PurePath(each.file).parts[:-1] for each in found), strict=False)
    shared = len([*takewhile(lambda folders: len(set(folders)) == 1, levels)])
    seen: Counter[str] = Counter()
    entries: list[Entry] = []
    for each in found:
        file, entry, student = each
        name = entry.name if isinstance(entry, Unread) else entry.id
        if student:
            name = student if students[student] == 1 else f"{student} ({name})"
        seen[str(name)] += 1
        if seen[str(name)] > 1:
            name = f"{name} ({seen[str(name)]})"
        shown = str(name)
        if each.name == file:
            shown = os.path.splitext("/".join(PurePath(file).parts[shared:]))[0]
        if isinstance(entry, Unread):
            entries.append(replace(entry, name=str(name), student=shown))
        else:
            entries.append(replace(entry, id=name, metadata={**entry.metadata, STUDENT: shown}))
    return entries


def _without_copies(found: Sequence[Submission]) -> Iterator[Submission]:
    """A copy has the same owner and words as an earlier essay, or is its unreadable original."""
    readable = {_owner(each) for each in found if isinstance(each.entry, Document)}
    texts: dict[str, set[str]] = defaultdict(set)
    for each in found:
        entry, owner = each.entry, _owner(each)
        if isinstance(entry, Unread):
            is_whole_file = each.name == each.file and not _COPY_MARK.search(_stem(each.file))
            is_copy = is_whole_file and entry.cause in ("unsupported", "link") and owner in readable
        else:
            words = "".join(entry.text.split())
            is_copy = words != "" and words in texts[owner]
            texts[owner].add(words)
        label = f"{each.student} ({each.name})" if each.student else each.name
        yield Submission(each.file, Unread(label, "copy")) if is_copy else each


def _owner(each: Submission) -> str:
    if each.name == each.file:
        return _COPY_MARK.sub("", _stem(each.file))
    return each.student or each.name


def _stem(file: str) -> str:
    return os.path.splitext(os.path.abspath(file))[0].casefold()


def _read(file: File, options: ReadOptions, lang: str | None) -> list[Entry]:
    if _head(file) == b"":  # whatever its extension promises
        return []
    entries: list[Entry] = []

    def list_unread(error: Message) -> None:
        entries.append(Unread.of(file.name, error))

    stream = None if file.data is None else io.BytesIO(file.data)
    try:
        for document in read_file(file.name, options, list_unread, stream):
            try:
                if document.boundaries and document.units is None:
                    from subtopic.evaluation.gold import Gold

                    Gold.given(document, lang=lang)  # which no reader can check
                entries.append(document)
            except InputError as error:
                entries.append(Unread.of(str(document.id), error))
    except Exception as error:  # One file must not cost the class its report.
        list_unread(
            Message("fault", "{kind}: {cause}.", kind=type(error).__name__, cause=str(error))
        )
    if len(entries) == 1 and isinstance(only := entries[0], Unread) and not only.student:
        return [replace(only, name=file.name)]  # and not under the line of the fault
    return entries


def _why_unread(file: File) -> str | None:
    path = PurePath(file.name.lower())
    if _SYSTEM_FILES.search(path.as_posix()):
        return "system"
    if path.suffix in _SHORTCUTS:
        return "shortcut"
    if path.suffix in _LINKS:
        return "link"
    if not file.is_known:
        return "unsupported"
    return "report" if _is_report((_head(file) or b"").decode(errors="ignore")) else None


def _head(file: File) -> bytes | None:
    if file.data is not None:
        return file.data[:_HEAD_SIZE]
    if os.path.isfile(file.name):  # A pipe can be read only once.
        with suppress(OSError), open(file.name, "rb") as stream:
            return stream.read(_HEAD_SIZE)
    return None


def _is_report(text: str) -> bool:
    head = text[:_HEAD_SIZE]
    squeezed = "".join(head.split())
    return bool(_OWN_MARKUP.search(head)) or any(
        all(phrase in squeezed for phrase in phrases)
        for wording in WORDING.values()
        for phrases in wording.signatures
    )
