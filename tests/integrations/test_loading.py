"""The loaders, under each framework's own incremental indexing."""

import pytest
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.indexing import InMemoryRecordManager, index
from langchain_core.vectorstores import InMemoryVectorStore
from llama_index.core import MockEmbedding, SimpleDirectoryReader, VectorStoreIndex
from llama_index.core.ingestion import DocstoreStrategy, IngestionPipeline
from llama_index.core.schema import Document, MetadataMode
from llama_index.core.storage.docstore import SimpleDocumentStore
from llama_index.core.vector_stores import SimpleVectorStore
from reportlab.pdfgen.canvas import Canvas
from sample_files import sections_of, srt, timed

from subtopic import SubtopicError
from subtopic.integrations.langchain import SubtopicLoader, SubtopicSplitter
from subtopic.integrations.llama_index import SubtopicNodeParser, SubtopicReader

pytestmark = pytest.mark.slow

OPTIONS = {"heading_level": 2, "max_chars": 400, "exclude": "drafts/"}


@pytest.fixture
def folder(tmp_path, english_text):
    (folder := tmp_path / "docs" / "drafts").mkdir(parents=True)
    (folder / "old.md").write_text("Not for the index.")
    bread, bikes, tides = (
        english_text.replace(" A bi", "\nA bi").replace(" The mo", "\nThe mo").split("\n")
    )
    head = "---\ntags: [home, sea]\nsource: a book\n---\n"
    manual = f"{head}## Bread\n\n{bread}\n\n## Bikes\n\n{bikes}\n\n## Tides\n\n{tides}\n"
    (folder.parent / "manual.md").write_text(manual)
    (folder.parent / "talk.srt").write_bytes(srt(timed(sections_of(english_text))))
    return folder.parent


def edit(folder):
    manual = folder / "manual.md"
    manual.write_text(manual.read_text().replace("Knead the", "The moon is no help. Knead the"))


def test_langchain_embeds_again_only_what_was_edited(folder):
    store = InMemoryVectorStore(DeterministicFakeEmbedding(size=4))
    records = InMemoryRecordManager("docs")
    loader = SubtopicLoader(folder, **OPTIONS)

    def update():
        settings = {"cleanup": "scoped_full", "source_id_key": "source", "key_encoder": "sha256"}
        counts = index(loader, records, store, **settings)
        return counts["num_added"], counts["num_deleted"]

    assert update() == (len(loader.load()), 0)
    assert update() == (0, 0)
    edit(folder)
    assert update() == (1, 1)
    held = sorted(item["text"] for item in store.store.values())
    assert held == sorted(chunk.page_content for chunk in loader.load())
    assert "Not for the index." not in held


def test_llama_index_embeds_again_only_what_was_edited(folder):
    store, reader = SimpleVectorStore(), SubtopicReader(**OPTIONS)
    pipeline = IngestionPipeline(
        transformations=[MockEmbedding(embed_dim=4)],
        docstore=SimpleDocumentStore(),
        vector_store=store,
        docstore_strategy=DocstoreStrategy.UPSERTS_AND_DELETE,
    )
    chunks = reader.load_data(folder)
    assert all(chunk.get_content(MetadataMode.EMBED) == chunk.text for chunk in chunks)
    assert len(pipeline.run(documents=chunks)) == len(chunks)
    assert not pipeline.run(documents=reader.load_data(folder))
    edit(folder)
    (added,) = pipeline.run(documents=(chunks := reader.load_data(folder)))
    assert "no help" in added.text
    assert set(pipeline.docstore.docs) == {chunk.id_ for chunk in chunks}
    assert set(store.data.embedding_dict) == {chunk.id_ for chunk in chunks}


def test_llama_index_refreshes_an_index(folder):
    reader = SubtopicReader(**OPTIONS)
    built = VectorStoreIndex.from_documents(
        reader.load_data(folder), embed_model=MockEmbedding(embed_dim=4), transformations=[keep]
    )
    edit(folder)
    assert sum(built.refresh_ref_docs(reader.load_data(folder))) == 1


def keep(nodes, **_):
    return nodes


def test_chunks_have_the_commands_ids_and_flat_places(cli, folder):
    pdf = Canvas(str(folder / "report.pdf"))
    for line in ("Boats leave the harbour at dawn.", "The ferry returns at dusk."):
        pdf.drawString(72, 700, line)
        pdf.showPage()
    pdf.save()
    flags = ["--heading-level", 2, "--max-chars", 400, "--exclude", "drafts/"]
    records = cli("segment", folder, "--format", "chunks", *flags).records
    chunks = SubtopicLoader(folder, add_start_index=True, **OPTIONS).load()
    assert [(c.id, c.page_content, c.metadata["start_index"]) for c in chunks] == [
        (record["id"], record["embed_text"], record["start"]) for record in records
    ]
    assert {type(value) for c in chunks for value in c.metadata.values()} <= {str, int, float}
    last = {c.metadata["source"].rpartition(".")[2]: c.metadata for c in chunks}
    assert (last["md"]["headings"], last["md"]["document_source"]) == ("Tides", "a book")
    assert last["md"]["tags"] == '["home", "sea"]'
    assert last["pdf"]["pages"].endswith("2")
    assert last["srt"]["end_time"] == records[-1]["end_time"] > last["srt"]["start_time"]


def test_a_bad_file_stops_the_load_so_that_its_chunks_are_not_deleted(folder):
    (folder / "broken.docx").write_bytes(b"PK\x03\x04 not a document")
    with pytest.raises(SubtopicError, match=r"broken\.docx"):
        SubtopicLoader(folder).load()
    errors = []
    assert SubtopicLoader(folder, on_error=errors.append).load() and len(errors) == 1


def test_the_reader_serves_as_a_file_extractor(folder):
    files = SimpleDirectoryReader(folder, file_extractor={".srt": SubtopicReader()})
    chunks = [each for each in files.load_data() if each.metadata["file_name"] == "talk.srt"]
    assert len(chunks) >= 3 and chunks[1].metadata["start_time"] > 0


@pytest.mark.parametrize("change", [lambda text: text.replace("4417", "XXXX"), "{} Added.".format])
def test_a_chunk_that_was_edited_is_split_as_it_is_now(folder, change):
    (path := folder / "card.md").write_text(text := "# Card\n\nIts code is 4417. Keep it safe.")
    splitter = SubtopicSplitter(embed_text=True, markdown=True)
    for chunk in (*splitter.create_documents([text]), *SubtopicLoader(path).load()):
        chunk.page_content = change(chunk.page_content)
        parts = splitter.split_documents([chunk])
        assert "".join(part.metadata["own_text"] for part in parts) == chunk.page_content
        assert ("4417" in repr(parts)) == ("4417" in chunk.page_content)

    parser = SubtopicNodeParser(embed_text=True, markdown=True)
    for node in (*parser([Document(text=text)]), *SubtopicReader().load_data(path)):
        node.set_content(change(node.text))
        parts = parser([node])
        assert "".join(part.metadata["own_text"] for part in parts) == node.text
        assert ("4417" in repr(parts)) == ("4417" in node.text)
