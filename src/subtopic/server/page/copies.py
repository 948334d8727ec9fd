"""Files that seem to be newer copies of ones that were added before, so that the page can ask."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from subtopic.server.page.request import Upload

LEAST_SHARED = 0.4  # of the shorter essay's clauses
SHORTEST_CLAUSE = 16  # bytes: about three words of English, or six characters of Chinese
MOST_HOLDERS = 3  # A clause in more essays than this is the task's, or a stock phrase.

_CLAUSE = re.compile(r"\w[\w '’-]*")
# What browsers, file managers and students add to the name of a new version.
_VERSION = re.compile(
    r"^copy of |(?:[ _-]*(?:\(\d+\)|\bcopy|的?副本|修改[版稿]?|修[订訂][版稿]?|[终終定二]稿)"
    r"|[ _-]+(?:v\d+|final|revised|new|updated))+$"
)


class Essay(NamedTuple):
    number: int  # in its file, from 0
    student: str  # if a table names one
    text: str


File = tuple[Upload, Sequence[Essay]]
_Place = tuple[int, int]  # of a file among the files, and of an essay in it


def newer_copies(files: Sequence[File]) -> list[dict[str, Any]]:
    """Return each doubt as the names `old` and `new`, and the `essays` of `old` that it concerns.

    With no `essays` it concerns the whole file.
    """
    if len({upload.drop for upload, _ in files}) < 2:
        return []
    index = _Index(files)
    copies: list[dict[str, Any]] = []
    for new, essays in files:
        if new.is_settled:
            continue
        rewritten = defaultdict(set)
        for essay in essays:
            for file, number in index.earlier_versions(essay, new.drop):
                rewritten[file].add(number)
        namesakes = index.earlier_namesakes(new)
        for file in rewritten or namesakes[:1]:
            old, held = files[file]
            is_whole = file in namesakes or len(rewritten[file]) == len(held)
            numbers = [] if is_whole else sorted(rewritten[file])
            copies.append({"old": old.name, "new": new.name, "essays": numbers})
    return copies


class _Index:
    def __init__(self, files: Sequence[File]) -> None:
        self._uploads = [upload for upload, _ in files]
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        self._by_student: dict[str, list[_Place]] = defaultdict(list)
        self._by_clause: dict[str, list[_Place]] = defaultdict(list)
        self._lengths: dict[_Place, int] = {}
        for file, (upload, essays) in enumerate(files):
            self._by_stem[_stem(upload.name)].append(file)
            for number, student, text in essays:
                self._by_student[student.casefold()].append((file, number))
                clauses = _clauses(text)
                self._lengths[file, number] = len(clauses)
                for clause in clauses:
                    self._by_clause[clause].append((file, number))

    def earlier_namesakes(self, new: Upload) -> list[int]:
        """Return the earlier files whose names differ only as versions do, the nearest first."""
        uploads = self._uploads
        earlier = (file for file in self._by_stem[_stem(new.name)] if uploads[file].drop < new.drop)
        return sorted(earlier, key=lambda file: Levenshtein.distance(uploads[file].name, new.name))

    def earlier_versions(self, essay: Essay, drop: int) -> Iterator[_Place]:
        """Yield the earlier essays that share much of the text, or else the student."""
        clauses = _clauses(essay.text)
        holders = (self._by_clause[clause] for clause in clauses)
        shared = Counter(place for each in holders if len(each) <= MOST_HOLDERS for place in each)
        alike = [
            place
            for place, count in shared.items()
            if count >= LEAST_SHARED * min(len(clauses), self._lengths[place])
        ]
        named = self._by_student[essay.student.casefold()] if essay.student else []
        for places in (alike, named):
            if earlier := [place for place in places if self._uploads[place[0]].drop < drop]:
                yield from earlier
                return


def _stem(name: str) -> str:
    return _VERSION.sub("", unicodedata.normalize("NFKC", PurePosixPath(name).stem).casefold())


def _clauses(text: str) -> set[str]:
    clauses = (clause.strip() for clause in _CLAUSE.findall(" ".join(text.casefold().split())))
    return {clause for clause in clauses if len(clause.encode()) >= SHORTEST_CLAUSE}
