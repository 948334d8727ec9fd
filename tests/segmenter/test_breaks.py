import pytest

import subtopic
from subtopic import Document, Segmenter, SubtopicWarning, segment
from subtopic.errors import InputError, UsageError

pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")

NOTES = "Read me.\n\n# Home\n\n## Bread\n\nKnead it.\n\nOil the chain.\n\n## Tea\n\nBrew it.\n"


@pytest.mark.parametrize(
    ("options", "openings"),
    [
        ({"keep_breaks": "headings"}, ["Read", "# Ho", "## T"]),
        ({"keep_breaks": "headings", "heading_level": 1}, ["Read", "# Ho"]),
        ({"keep_breaks": "paragraphs"}, ["Read", "# Ho", "Oil ", "## T"]),
    ],
)
def test_cuts_are_the_authors(tmp_path, options, openings):
    (tmp_path / "notes.md").write_text(NOTES)
    result = segment(next(subtopic.read(tmp_path / "notes.md")), **options)
    assert [found.text[:4] for found in result.segments] == openings


@pytest.mark.parametrize("method", ["hybrid", "cohesion", "lca"])
def test_only_a_maximum_adds_cuts_and_as_few_as_it_can(english_text, method):
    document = Document(english_text, boundaries=[1, 6])
    model = subtopic.train([english_text], breaks="none", keep_passages=True)
    assert segment(document, model, method=method, keep_breaks="given").boundaries == (1, 6)
    found = segment(document, model, method=method, keep_breaks="given", max_chars=230)
    assert found.boundaries[:2] == (1, 6)
    assert len(found.segments) == 4
    assert max(len(s.text) for s in found.segments) <= 230


def test_given_breaks_count_the_units_as_they_were_before_any_was_split(english_text):
    found = segment(
        Document(english_text, boundaries=[4]), keep_breaks="given", max_chars=30, depth=2
    )
    assert [s.text[:9] for s in found.segments] == ["Good brea", "A bicycle"]
    assert max(len(child.text) for s in found.segments for child in s.children) <= 30


def test_breaks_that_are_not_there_are_named(english_text):
    for kind in ("given", "headings"):
        with pytest.warns(SubtopicWarning, match=f"`keep_breaks={kind!r}` finds no"):
            assert segment(english_text, keep_breaks=kind).boundaries == ()
    with pytest.raises(InputError, match="beyond the text's 12 units"):
        segment(Document(english_text, boundaries=[12]), keep_breaks="given")
    with pytest.raises(UsageError, match="both set the count"):
        Segmenter(keep_breaks="headings", segments=2)
