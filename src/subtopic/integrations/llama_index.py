"""A LlamaIndex node parser."""

import zlib
from collections.abc import Sequence
from typing import Any, cast

from subtopic.errors import UsageError, import_extra
from subtopic.integrations.chunks import check_headings, chunks
from subtopic.model import Model
from subtopic.segmenter import Segmenter

import_extra("llama_index.core", extra="llama-index", purpose="SubtopicNodeParser")

from llama_index.core.base.embeddings.base import BaseEmbedding  # noqa: E402
from llama_index.core.bridge.pydantic import field_serializer  # noqa: E402
from llama_index.core.node_parser import NodeParser  # noqa: E402
from llama_index.core.node_parser.node_utils import build_nodes_from_splits  # noqa: E402
from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode  # noqa: E402
from llama_index.core.utils import get_tqdm_iterable  # noqa: E402

__all__ = ["SubtopicNodeParser"]


class SubtopicNodeParser(NodeParser):
    """Makes a node of each subject. Takes the options of `Segmenter` and of `NodeParser`.

    `encoder` may also be a `BaseEmbedding`. With `markdown`, headings, code and tables are read
    as such.
    """

    segmenter: Any  # a Segmenter, which checks itself
    markdown: bool = False

    def __init__(self, model: Model | None = None, **options: Any) -> None:
        if {"chunk_size", "chunk_overlap"} & options.keys():
            raise UsageError(
                "In place of chunk_size give max_chars, or max_tokens and a tokenizer. "
                "In place of chunk_overlap give overlap, which counts sentences."
            )
        own = {name: options.pop(name) for name in type(self).model_fields if name in options}
        if isinstance(options.get("encoder"), BaseEmbedding):
            options["encoder"] = _Encoder(options["encoder"])
        # LlamaIndex hands the field back: whole when it unpickles, as a dict in `from_dict`.
        saved = own.get("segmenter", {})
        settings: dict[str, Any] = {"model": model}
        settings |= saved if isinstance(saved, dict) else vars(saved)
        own["segmenter"] = Segmenter(**settings | options)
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
        settings = {
            name: value if isinstance(value, str | int | float | None) else repr(value)
            for name, value in vars(segmenter).items()
        }
        if model := segmenter.model:
            settings["model"] = f"{model!r} {zlib.crc32(model.counts.frequency.tobytes())}"
        return settings

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        sources = get_tqdm_iterable(nodes, show_progress, "Finding subtopics")
        return [node for source in sources for node in self._split(source)]

    def _split(self, source: BaseNode) -> list[TextNode]:
        text = source.get_content(MetadataMode.NONE)
        found = chunks(self.segmenter, text, markdown=self.markdown)
        texts = [chunk.text for chunk in found]
        nodes = build_nodes_from_splits(texts, source, id_func=self.id_func)
        # An earlier parser's node is itself a part of the document, which offsets refer to.
        origin = getattr(source, "start_char_idx", None) or 0
        for node, chunk in zip(nodes, found, strict=True):
            node.start_char_idx, node.end_char_idx = origin + chunk.start, origin + chunk.end
            if self.include_metadata:
                added = [name for name in chunk.metadata if name not in source.metadata]
                node.metadata = chunk.metadata | source.metadata
                # Kept out of what is embedded, which would otherwise outgrow the maxima.
                node.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *added]
                node.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *added]
        return nodes

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        # The base class finds offsets by searching, which goes wrong where a passage repeats.
        parts = cast(list[TextNode], nodes)
        offsets = [(node.start_char_idx, node.end_char_idx) for node in parts]
        super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, (start, end) in zip(parts, offsets, strict=True):
            node.start_char_idx, node.end_char_idx = start, end
        return nodes


class _Encoder:
    """A `BaseEmbedding` as an encoder, under the name of the model that it runs."""

    def __init__(self, embedding: BaseEmbedding) -> None:
        self.encode = embedding.get_text_embedding_batch
        self.name = embedding.model_name

    def __repr__(self) -> str:
        return self.name
