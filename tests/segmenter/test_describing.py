"""Titles and `embed_text`, as the segmenter and the command hand them on."""

import pickle

import pytest

from subtopic import Document, Segmenter, segment
from subtopic.document import Anchor, Heading, Layout, Part, Turn
from subtopic.errors import UsageError
from subtopic.methods.hybrid import Hybrid

pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")


def test_titles_are_there_at_every_level_only_when_asked_for(english_text):
    assert "title" not in segment(english_text).segments[0].to_dict()
    topics = segment(english_text, titles=True, segments=3, depth=2).segments
    assert all(found.to_dict()["title"] for topic in topics for found in (topic, *topic.children))
    assert segment("", titles=True).segments == ()


def test_an_llms_options_are_checked_at_once_and_its_address_is_not_shown():
    with pytest.raises(UsageError, match="needs `llm`:"):
        Segmenter(llm_model="small")
    with pytest.raises(UsageError, match="needs `llm_model`"):
        Segmenter(llm="http://127.0.0.1:9/v1")
    segmenter = Segmenter(llm="http://127.0.0.1:9/v1", llm_model="small")  # nothing is sent
    assert "127.0.0.1" not in repr(segmenter)
    assert pickle.loads(pickle.dumps(segmenter)) == segmenter


@pytest.mark.parametrize("options", [{}, {"overlap": 1}, {"depth": 2}])
@pytest.mark.parametrize("maximum", [8, 25, 60])
def test_a_maximum_binds_embed_text(english_text, options, maximum):
    def words(text):
        return len(text.split())

    document = Document(english_text, metadata={"title": "Three short lessons"})
    result = segment(document, embed_text=True, tokenizer=words, max_tokens=maximum, **options)
    for leaf in (leaf for topic in result.segments for leaf in topic.children or [topic]):
        assert leaf.text.strip() in leaf.embed_text
        assert leaf.tokens == words(leaf.embed_text) <= maximum


def test_speakers_are_in_the_order_in_which_they_first_speak():
    turns = [Turn(at, at, name) for at, name in [(0, "Bo"), (6, "Al"), (12, "Bo"), (18, "Cy")]]
    document = Document("Rain. Snow. Hail. Wind.", boundaries=[3], layout=Layout(turns=turns))
    found = segment(document, keep_breaks="given").segments
    assert [s.speakers for s in found] == [("Bo", "Al"), ("Cy",)]
    unnamed = Document("Rain.", layout=Layout(turns=[Turn(0, 0, "")]))
    assert segment(unnamed).segments[0].speakers is None


def test_front_matters_title_heads_the_path_and_an_anchor_follows_the_heading():
    text = "title: Kettle\n\nFill it.\n\nScale\n\nSoak it."
    layout = Layout(
        headings=[Heading(25, 30, 2, "Scale")],
        anchors=[Anchor(25, "scale")],
        parts=[Part(0, 13, "front_matter")],
    )
    found = segment(
        Document(text, metadata={"title": "Kettle"}, layout=layout), keep_breaks="headings"
    )
    assert [s.headings for s in found.segments] == [("Kettle",), ("Kettle", "Scale")]
    assert [s.anchor for s in found.segments] == [None, "scale"]
    assert segment(Document(text, metadata={"title": "Kettle"})).segments[0].headings is None


@pytest.mark.parametrize("format", ["chapters", "vtt", "podcast", "ffmetadata"])
def test_chapters_are_titled_sections_of_one_recording(cli, request, monkeypatch, format):
    def score(self, analysis, model):
        scales.add(analysis.scale)
        return real(self, analysis, model)

    talk, scales, real = request.config.rootpath / "examples" / "talk.vtt", set(), Hybrid.score
    (record,) = cli(
        "segment", talk, "--segments=3", "--scale=section", "--titles", "-fjsonl"
    ).records
    monkeypatch.setattr(Hybrid, "score", score)
    run = cli("segment", talk, "--segments=3", "--format", format)
    assert scales == {"section"}
    assert all(found["title"] in run.out for found in record["segments"])
    if format != "chapters":
        copy = talk.read_text("utf-8")
        assert cli("segment", talk, "-", "--format", format, stdin=copy).status == 2
