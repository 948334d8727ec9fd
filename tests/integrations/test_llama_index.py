import pickle

import pytest
from llama_index.core import Document, MockEmbedding
from llama_index.core.ingestion import IngestionCache, IngestionPipeline
from llama_index.core.schema import MetadataMode

import subtopic
from subtopic.integrations.llama_index import SubtopicNodeParser


def test_nodes_are_linked_segments_whose_added_metadata_is_not_embedded(english_text):
    document = Document(text=english_text, metadata={"file": "a.txt"})
    first, second, third = SubtopicNodeParser(segments=3).get_nodes_from_documents([document])
    assert first.text + second.text + third.text == english_text
    assert (second.prev_node.node_id, second.next_node.node_id) == (first.node_id, third.node_id)
    assert second.ref_doc_id == document.id_
    assert "bicycle" in second.metadata["keywords"]
    assert second.get_metadata_str(MetadataMode.EMBED) == "file: a.txt"
    assert document.excluded_embed_metadata_keys == []


def test_offsets_are_right_where_passages_repeat_and_after_another_parser():
    document = Document(text="The tide rises. " * 8)
    halves = SubtopicNodeParser(min_chars=64, max_chars=64)([document])
    assert [(node.start_char_idx, node.end_char_idx) for node in halves] == [(0, 64), (64, 128)]
    nodes = SubtopicNodeParser(max_chars=16)(halves)
    assert [node.start_char_idx for node in nodes] == list(range(0, 128, 16))
    assert {node.ref_doc_id for node in nodes} == {document.id_}


def test_takes_the_options_of_every_node_parser(english_text):
    parser = SubtopicNodeParser(
        segments=2, include_metadata=False, id_func=lambda number, document: f"n{number}"
    )
    nodes = parser([Document(text=english_text, metadata={"file": "a.txt"})])
    assert [(node.node_id, node.metadata) for node in nodes] == [("n0", {}), ("n1", {})]


def test_a_pipelines_cache_tells_options_apart(english_text):
    documents, cache = [Document(text=english_text)], IngestionCache()
    model = subtopic.train([english_text], breaks="none")
    for count in (2, 3):
        parser = pickle.loads(pickle.dumps(SubtopicNodeParser(model, segments=count)))
        pipeline = IngestionPipeline(transformations=[parser], cache=cache)
        assert len(pipeline.run(documents=documents)) == count


def test_survives_to_dict_and_from_dict():
    parser = SubtopicNodeParser(max_chars=70, markdown=True)
    restored = SubtopicNodeParser.from_dict(parser.to_dict())
    assert (restored.segmenter, restored.markdown) == (parser.segmenter, True)


def test_takes_llama_indexs_embeddings(english_text):
    seen = []

    class Recording(MockEmbedding):
        def _get_text_embedding(self, text):
            seen.append(text)
            return super()._get_text_embedding(text)

    nodes = SubtopicNodeParser(encoder=Recording(embed_dim=4))([Document(text=english_text)])
    assert "".join(node.text for node in nodes) == english_text
    assert " ".join(seen) == english_text


def test_markdown_gives_headings():
    document = Document(text="# Home\nBake bread.\n## Bikes\nOil the chain.\n")
    nodes = SubtopicNodeParser(markdown=True, heading_level=2)([document])
    assert [node.metadata["headings"] for node in nodes] == ["Home", "Home > Bikes"]


@pytest.mark.parametrize(
    ("option", "remedy"),
    [("chunk_size", "max_chars"), ("chunk_overlap", "give overlap"), ("heading_level", "markdown")],
)
def test_an_option_that_could_not_work_is_refused(option, remedy):
    with pytest.raises(subtopic.SubtopicError, match=remedy):
        SubtopicNodeParser(**{option: 2})
