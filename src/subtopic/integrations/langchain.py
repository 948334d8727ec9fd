"""A LangChain text splitter and document loader."""

import os
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from typing import Any

from subtopic.chunks.records import ChunkIds
from subtopic.errors import UsageError, import_extra
from subtopic.integrations.chunks import Chunk, check_headings, chunks
from subtopic.integrations.loading import ChunkLoader
from subtopic.model import Model
from subtopic.segmenter import Segmenter

import_extra("langchain_text_splitters", extra="langchain", purpose="SubtopicSplitter")

from langchain_core.document_loaders import BaseLoader  # noqa: E402
from langchain_core.documents import Document  # noqa: E402
from langchain_core.embeddings import Embeddings  # noqa: E402
from langchain_text_splitters import TextSplitter  # noqa: E402

__all__ = ["SubtopicLoader", "SubtopicSplitter"]


class SubtopicSplitter(TextSplitter):
    """Splits where the subject changes. Takes the options of `Segmenter`.

    Args:
        model: From `subtopic.train` or `subtopic.load`.
        markdown: Read headings, code, tables and lists from the text.
        chunk_size: Stands for `max_chars`, or with a `length_function`, for `max_tokens`.
        chunk_overlap: Must be 0. Give `overlap`, which counts sentences.
        length_function: Stands for `tokenizer`.
        add_start_index: Put each chunk's `start_index` and `end_index` in its metadata.
        keep_separator: Has no effect, since nothing between chunks is dropped.
        strip_whitespace: Leave out the whitespace around each chunk.
        **options: Those of `Segmenter`. `encoder` may also be an `Embeddings`. With `embed_text`,
            that is a chunk's `page_content`, and the chunk gets a stable `id`.
    """

    def __init__(
        self,
        model: Model | None = None,
        *,
        markdown: bool = False,
        chunk_size: int | None = None,
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] = len,
        add_start_index: bool = True,
        keep_separator: bool | str = True,
        strip_whitespace: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(add_start_index=add_start_index, strip_whitespace=strip_whitespace)
        if chunk_overlap:
            template = "Chunks overlap by whole sentences: use overlap=1, not chunk_overlap."
            raise UsageError("chunk_overlap", template)
        if length_function is not len:
            options.setdefault("tokenizer", length_function)
        if chunk_size is not None:
            options.setdefault("max_chars" if length_function is len else "max_tokens", chunk_size)
        self._markdown = markdown
        self._segmenter = Segmenter(model, **_adapted(options))
        check_headings(self._segmenter, markdown=markdown)

    def split_text(self, text: str) -> list[str]:
        return [chunk.text for chunk in self._chunks(text, {})]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        sources = zip(texts, metadatas or [{}] * len(texts), strict=True)
        return self._split((None, text, metadata) for text, metadata in sources)

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        return self._split(
            (source.id, source.page_content, source.metadata) for source in documents
        )

    def _split(self, sources: Iterable[tuple[str | None, str, dict[Any, Any]]]) -> list[Document]:
        # The base class finds offsets by searching, which goes wrong where a passage repeats.
        ids, found = ChunkIds(), []
        for id, text, metadata in sources:
            for chunk in self._chunks(text, metadata):
                part = Document(chunk.text, metadata=deepcopy(chunk.metadata) | self._place(chunk))
                if self._segmenter.embed_text:
                    part.id = ids.next(id or metadata.get("source", ""), chunk.own_text)
                found.append(part)
        return found

    def _chunks(self, text: str, metadata: dict[Any, Any]) -> list[Chunk]:
        strip = self._strip_whitespace
        return chunks(self._segmenter, text, metadata, markdown=self._markdown, strip=strip)

    def _place(self, chunk: Chunk) -> dict[str, int]:
        return {"start_index": chunk.start, "end_index": chunk.end} if self._add_start_index else {}


class SubtopicLoader(BaseLoader):
    """Loads a file or a folder as chunks, with their pages, times and stable ids.

    Args:
        path: A file or a folder, in any formats that `subtopic.read` reads.
        **options: Those of `Segmenter` and `subtopic.read`. `embed_text` is on by default.
            `add_start_index=True` adds each chunk's `index`, `start_index` and `end_index`.
    """

    def __init__(self, path: str | os.PathLike[str], **options: Any) -> None:
        self._path, self._loader = path, ChunkLoader(**_adapted(options))

    def lazy_load(self) -> Iterator[Document]:
        for id, text, metadata in self._loader.load(self._path):
            yield Document(text, id=id, metadata=metadata)


def _adapted(options: dict[str, Any]) -> dict[str, Any]:
    encoder = options.get("encoder")
    return options | {"encoder": _Encoder(encoder)} if isinstance(encoder, Embeddings) else options


class _Encoder:
    """An `Embeddings` as an encoder, under the name of the model that it runs."""

    def __init__(self, embeddings: Embeddings) -> None:
        self.encode = embeddings.embed_documents
        self.name = getattr(embeddings, "model_name", None) or getattr(embeddings, "model", None)
