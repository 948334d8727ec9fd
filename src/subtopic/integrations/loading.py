"""Files as chunks that an edit elsewhere leaves unchanged, for a framework's own indexing."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from subtopic.chunks.records import RepeatedDocuments, chunk_records, repeat_id
from subtopic.document import Document
from subtopic.integrations.chunks import HEADINGS_JOINT, with_own_text
from subtopic.model import Model
from subtopic.readers import find_files, read, read_bytes
from subtopic.segmenter import Segmenter

_READING = ("encoding", "input_format", "column", "id_column", "on_error")


class Loaded(NamedTuple):
    id: str
    text: str  # what to embed
    metadata: dict[str, Any]


class ChunkLoader:
    """Takes the options of `Segmenter` and of `subtopic.read`."""

    def __init__(
        self,
        model: Model | None = None,
        *,
        exclude: str | Iterable[str] = (),
        add_start_index: bool = False,
        **options: Any,
    ) -> None:
        self._exclude = [exclude] if isinstance(exclude, str) else list(exclude)
        self._adds_places = add_start_index
        self._reading = {name: options.pop(name) for name in _READING if name in options}
        self._segmenter = Segmenter(model, **{"embed_text": True, **options})

    def load(self, path: str | os.PathLike[str], content: bytes | None = None) -> Iterator[Loaded]:
        """Yield the chunks of a file or a folder, or of a file's `content`."""
        repeats = RepeatedDocuments()
        for file, document in self._documents(os.fspath(path), content):
            repeat = repeats.before(document.id)
            for record in chunk_records(self._segmenter.segment(document)):
                metadata = self._metadata(record, file)
                yield Loaded(repeat_id(record["id"], repeat), record["embed_text"], metadata)

    def _documents(self, path: str, content: bytes | None) -> Iterator[tuple[str, Document]]:
        if content is not None:
            return ((path, each) for each in read_bytes(content, path, **self._reading))
        files = [path]
        if os.path.isdir(path):
            kind = self._reading.get("input_format")
            files = list(map(str, find_files(path, input_format=kind, exclude=self._exclude)))
        return ((file, each) for file in files for each in read(file, **self._reading))

    def _metadata(self, record: Mapping[str, Any], file: str) -> dict[str, Any]:
        """Frameworks hash it, so by default it has no offsets and no keywords, which edits move."""
        pages = record.get("pages", ())
        own = {
            "source": file,
            "document": record["document"],
            "headings": HEADINGS_JOINT.join(record["headings"]) or None,
            "page": pages[0] if pages else None,
            "pages": ", ".join(map(str, pages)) or None,
            "speakers": ", ".join(record.get("speakers", ())) or None,
            "chunk_title": record.get("title"),
            **{name: record.get(name) for name in ("anchor", "start_time", "end_time", "tokens")},
            **with_own_text(record["embed_text"], record["text"]),
        }
        if self._adds_places:
            own.update(index=record["index"], start_index=record["start"], end_index=record["end"])
        own = {name: value for name, value in own.items() if value is not None}
        given = {
            f"document_{name}" if name in own else name: _flat(value)
            for name, value in record["metadata"].items()
            if value is not None
        }
        return given | own


def _flat(value: object) -> object:
    """Many vector stores refuse lists and mappings."""
    is_flat = isinstance(value, str | int | float)
    return value if is_flat else json.dumps(value, ensure_ascii=False, default=str)
