import pytest

import subtopic
from subtopic import SubtopicWarning, segment
from subtopic.readers import read_bytes
from subtopic.samples import corpus

pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")

MANUAL = """\
Read this first.

# Home

## Bread

Good bread starts with flour and yeast. Knead the dough. Bake the bread in a hot oven.

### Crust

Steam in the oven makes the bread crisp. Let the bread cool.

## Bicycles

A bicycle needs a clean chain. Oil the chain after every ride.

# Sea

The moon pulls the sea into tides. High tide reaches the harbour twice a day.
"""


@pytest.fixture
def manual(tmp_path):
    path = tmp_path / "manual.md"
    path.write_text(MANUAL)
    return next(subtopic.read(path))


def first_lines(result):
    return [s.text.partition("\n")[0] for s in result.segments]


def test_segments_gives_that_many_or_every_unit(english_text):
    counts = [len(segment(english_text, segments=k).segments) for k in range(1, 15)]
    assert counts == [*range(1, 13), 12, 12]


@pytest.mark.parametrize("granularity", [0.01, 0.5, 1, 2, 1e300])
def test_granularity_scales_the_default_count(english_text, granularity):
    text = " ".join([english_text] * 6)
    wanted = len(segment(text).segments) * granularity
    found = len(segment(text, granularity=granularity).segments)
    assert abs(found - min(max(wanted, 1), 72)) <= 0.5


def test_granularity_yields_silently_to_limits(english_text):
    fine = segment(english_text, granularity=50, min_chars=100).segments
    assert len(fine) == 4
    assert min(len(s.text) for s in fine) >= 100
    coarse = segment(english_text, granularity=0.01, max_chars=200).segments
    assert len(coarse) == 3
    assert max(len(s.text) for s in coarse) <= 200


def test_maxima_outrank_segments(english_text):
    with pytest.warns(SubtopicWarning, match="made 3 segments, not 2.*`max_chars`"):
        assert len(segment(english_text, segments=2, max_chars=200).segments) == 3


def test_segments_outrank_minima(english_text):
    with pytest.warns(SubtopicWarning, match="`min_chars=200`, which yields to `segments`"):
        assert len(segment(english_text, segments=4, min_chars=200).segments) == 4


def test_maxima_outrank_minima(english_text):
    with pytest.warns(SubtopicWarning, match="yields to `max_chars`"):
        result = segment(english_text, min_chars=300, max_chars=200)
    assert max(len(s.text) for s in result.segments) <= 200


def test_a_text_below_the_minimum_stays_whole(english_text):
    with pytest.warns(SubtopicWarning, match="whole text is shorter"):
        assert len(segment(english_text, min_chars=9000).segments) == 1


def test_heading_level_outranks_segments_and_minima(manual):
    with pytest.warns(SubtopicWarning, match="`heading_level`") as caught:
        result = segment(manual, heading_level=2, segments=2, min_chars=40)
    assert first_lines(result) == ["Read this first.", "# Home", "## Bread", "## Bicycles", "# Sea"]
    assert len(caught) == 2


def test_heading_level_holds_when_layout_is_no_evidence(manual):
    result = segment(manual, heading_level=1, ignore_layout=True, segments=3)
    assert first_lines(result) == ["Read this first.", "# Home", "# Sea"]


def test_a_heading_stays_with_its_text_while_any_other_cut_is_left(manual):
    for options in ({"segments": 10}, {"granularity": 50}, {"max_chars": 60}):
        for found in segment(manual, **options).segments:
            assert not found.text.strip().splitlines()[-1].startswith("#"), options
    with pytest.warns(SubtopicWarning, match="1 heading is parted"):
        assert len(segment(manual, segments=11).segments) == 11


def test_ignore_layout_gives_the_cuts_of_the_text_without_its_breaks(english_text):
    broken = english_text.replace("swells. ", "swells.\n\n")
    plain = segment(english_text, ignore_layout=True)
    assert segment(broken, ignore_layout=True).probabilities == plain.probabilities
    assert segment(broken).probabilities[1] > plain.probabilities[1]


def test_depth_divides_topics_and_maxima_bind_only_the_leaves(english_text):
    result = segment(english_text, segments=3, depth=2, max_chars=100)
    assert result.boundaries == (4, 8)
    for parent in result.segments:
        assert len(parent.text) > 100 >= max(len(child.text) for child in parent.children)
    assert all(len(s.children) >= 2 for s in segment(english_text, segments=3, depth=2).segments)


def test_context_is_the_units_before_and_is_shortened_to_fit(english_text):
    first, second, _ = (result := segment(english_text, segments=3, overlap=2)).segments
    assert first.context == ""
    assert second.context == english_text[result.units[2][0] : second.start]
    second = segment(english_text, segments=3, overlap=2, max_chars=210).segments[1]
    assert second.context == "Then bake the bread in a hot oven. "


def test_a_model_cuts_a_section_as_it_cuts_that_text_alone():
    model = subtopic.train(list(corpus("en"))[:4])
    essays = [" ".join(essay.text.split()) for essay in corpus("en")]
    sections = [f"# Part {number}\n\n{essay}\n\n" for number, essay in enumerate(essays)]

    def cut(text):
        (document,) = read_bytes(text.encode(), "a.md")
        return [each.text for each in segment(document, model, heading_level=1).segments]

    assert cut("".join(sections)) == [text for section in sections for text in cut(section)]
