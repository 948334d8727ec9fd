"""A LlamaIndex node parser and reader."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from subtopic.chunks.records import ChunkIds
from subtopic.errors import UsageError, import_extra
from subtopic.integrations.chunks import OWN_KEYS, check_headings, chunks, users_own
from subtopic.integrations.loading import ChunkLoader
from subtopic.integrations.settings import restored, settings_of
from subtopic.model import Model
from subtopic.segmenter import Segmenter

import_extra("llama_index.core", extra="llama-index", purpose="SubtopicNodeParser")

from llama_index.core.base.embeddings.base import BaseEmbedding  # noqa: E402
from llama_index.core.bridge.pydantic import field_serializer  # noqa: E402
from llama_index.core.node_parser import NodeParser  # noqa: E402
from llama_index.core.node_parser.node_utils import (  # noqa: E402
    build_nodes_from_splits,
    default_id_func,
)
from llama_index.core.readers.base import BaseReader  # noqa: E402
from llama_index.core.schema import (  # noqa: E402
    BaseNode,
    Document,
    MetadataMode,
    TextNode,
)
from llama_index.core.utils import get_tqdm_iterable  # noqa: E402

__all__ = ["SubtopicNodeParser", "SubtopicReader"]


class SubtopicNodeParser(NodeParser):
    """Makes a node of each subject. Takes the options of `Segmenter` and of `NodeParser`.

    Args:
        model: From `subtopic.train` or `subtopic.load`.
        **options: `markdown=True` reads headings, code, tables and lists from the text. `encoder`
            may also be a `BaseEmbedding`. With `embed_text`, that is a node's text and all that is
            embedded, and the node gets a stable id.
    """

    segmenter: Any  # a Segmenter, which checks itself
    markdown: bool = False

    def __init__(self, model: Model | None = None, **options: Any) -> None:
        if {"chunk_size", "chunk_overlap"} & options.keys():
            raise UsageError(
                "chunk_size",
                "In place of chunk_size give max_chars, or max_tokens and a tokenizer. "
                "In place of chunk_overlap give overlap, which counts sentences.",
            )
        own = {name: options.pop(name) for name in type(self).model_fields if name in options}
        # LlamaIndex hands the field back: whole when it unpickles, as a dict in `from_dict`.
        if model is not None:
            options["model"] = model
        own["segmenter"] = restored(own.get("segmenter", {}), _adapted(options))
        if isinstance(own.get("id_func"), dict):  # `to_dict` keeps only the function's name
            del own["id_func"]
        super().__init__(**own)
        check_headings(self.segmenter, markdown=self.markdown)

    @classmethod
    def class_name(cls) -> str:
        return "SubtopicNodeParser"

    @field_serializer("segmenter")
    def _settings(self, segmenter: Segmenter) -> dict[str, Any]:
        """An ingestion pipeline keys its cache on these, so objects are told apart too."""
        return settings_of(segmenter)

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        sources = get_tqdm_iterable(nodes, show_progress, "Finding subtopics")
        ids = ChunkIds()
        return [node for source in sources for node in self._split(source, ids)]

    def _split(self, source: BaseNode, ids: ChunkIds) -> list[TextNode]:
        text, is_whole = source.get_content(MetadataMode.NONE), self.segmenter.embed_text
        found = chunks(self.segmenter, text, source.metadata, markdown=self.markdown)
        texts = [chunk.text for chunk in found]
        nodes = build_nodes_from_splits(texts, source, id_func=self.id_func)
        # An earlier parser's node is itself a part of the document, which offsets refer to.
        origin = getattr(source, "start_char_idx", None) or 0
        given = users_own(source.metadata)
        for node, chunk in zip(nodes, found, strict=True):
            node.start_char_idx, node.end_char_idx = origin + chunk.start, origin + chunk.end
            if is_whole and self.id_func in (None, default_id_func):
                node.id_ = ids.next(source.node_id, chunk.own_text)
            if self.include_metadata:
                node.metadata = chunk.metadata
                added = [name for name in chunk.metadata if name not in given]
                # Kept out of what is embedded, which would otherwise outgrow the maxima.
                unembedded = chunk.metadata if is_whole else added
                node.excluded_embed_metadata_keys = [
                    *dict.fromkeys([*node.excluded_embed_metadata_keys, *unembedded])
                ]
                node.excluded_llm_metadata_keys = [
                    *dict.fromkeys([*node.excluded_llm_metadata_keys, *added])
                ]
        return nodes

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        # The base class finds offsets by searching, which goes wrong where a passage repeats,
        # and hands down all of a parent's metadata.
        parts = cast(list[TextNode], nodes)
        before = [(node.start_char_idx, node.end_char_idx, set(node.metadata)) for node in parts]
        super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, (start, end, names) in zip(parts, before, strict=True):
            node.start_char_idx, node.end_char_idx = start, end
            for name in set(OWN_KEYS) - names:
                node.metadata.pop(name, None)
            if source := node.source_node:  # it would hold the parent's text as it once was
                source.metadata = users_own(source.metadata)
        return nodes


class SubtopicReader(BaseReader):
    """Reads a file or a folder as a `Document` for each chunk, with a stable id.

    Args:
        **options: Those of `Segmenter` and `subtopic.read`. `embed_text` is on by default.
            `add_start_index=True` adds each chunk's `index`, `start_index` and `end_index`.
    """

    def __init__(self, **options: Any) -> None:
        self._loader = ChunkLoader(**_adapted(options))

    def lazy_load_data(
        self,
        file: str | os.PathLike[str],
        extra_info: Mapping[str, Any] | None = None,
        fs: Any = None,
    ) -> Iterator[Document]:
        """`SimpleDirectoryReader` gives the last two, when this is one of its file extractors."""
        for id, text, own in self._loader.load(file, fs.cat_file(str(file)) if fs else None):
            metadata = {**(extra_info or {}), **own}
            yield _Chunk(  # type: ignore[call-arg]  # mypy does not see the inherited constructor
                id_=id,
                text=text,
                metadata=metadata,
                excluded_embed_metadata_keys=list(metadata),  # the maxima leave no room for it
                excluded_llm_metadata_keys=[name for name in OWN_KEYS if name in metadata],
            )


class _Chunk(Document):
    @property
    def ref_doc_id(self) -> str:
        """A vector store deletes by this, which a document has only once a parser has split it."""
        return self.id_


def _adapted(options: dict[str, Any]) -> dict[str, Any]:
    encoder = options.get("encoder")
    is_theirs = isinstance(encoder, BaseEmbedding)
    return options | {"encoder": _Encoder(options["encoder"])} if is_theirs else options


class _Encoder:
    """A `BaseEmbedding` as an encoder, under the name of the model that it runs."""

    def __init__(self, embedding: BaseEmbedding) -> None:
        self.encode = embedding.get_text_embedding_batch
        self.name = embedding.model_name
