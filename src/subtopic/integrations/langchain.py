"""A LangChain text splitter."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from subtopic.errors import UsageError, import_extra
from subtopic.integrations.chunks import Chunk, check_headings, chunks
from subtopic.model import Model
from subtopic.segmenter import Segmenter

import_extra("langchain_text_splitters", extra="langchain", purpose="SubtopicSplitter")

from langchain_core.documents import Document  # noqa: E402
from langchain_core.embeddings import Embeddings  # noqa: E402
from langchain_text_splitters import TextSplitter  # noqa: E402

__all__ = ["SubtopicSplitter"]


class SubtopicSplitter(TextSplitter):
    """Splits where the subject changes. Takes the options of `Segmenter`.

    `encoder` may also be an `Embeddings`. LangChain's `chunk_size` is `max_chars`, or with a
    `length_function`, `max_tokens`. With `markdown`, headings, code and tables are read as such.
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
        **options: Any,
    ) -> None:
        super().__init__(add_start_index=add_start_index)
        if chunk_overlap:
            raise UsageError("Chunks overlap by whole sentences: use overlap=1, not chunk_overlap.")
        if length_function is not len:
            options.setdefault("tokenizer", length_function)
        if chunk_size is not None:
            options.setdefault("max_chars" if length_function is len else "max_tokens", chunk_size)
        if isinstance(options.get("encoder"), Embeddings):
            options["encoder"] = _Encoder(options["encoder"])
        self._markdown = markdown
        self._segmenter = Segmenter(model, **options)
        check_headings(self._segmenter, markdown=markdown)

    def split_text(self, text: str) -> list[str]:
        return [chunk.text for chunk in chunks(self._segmenter, text, markdown=self._markdown)]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        # The base class finds offsets by searching, which goes wrong where a passage repeats.
        return [
            Document(chunk.text, metadata=chunk.metadata | deepcopy(metadata) | self._place(chunk))
            for text, metadata in zip(texts, metadatas or [{}] * len(texts), strict=True)
            for chunk in chunks(self._segmenter, text, markdown=self._markdown)
        ]

    def _place(self, chunk: Chunk) -> dict[str, int]:
        return {"start_index": chunk.start, "end_index": chunk.end} if self._add_start_index else {}


class _Encoder:
    """An `Embeddings` as an encoder, under the name of the model that it runs."""

    def __init__(self, embeddings: Embeddings) -> None:
        self.encode = embeddings.embed_documents
        self.name = getattr(embeddings, "model_name", None) or getattr(embeddings, "model", None)
