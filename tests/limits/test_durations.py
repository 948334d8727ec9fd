import random
from contextlib import nullcontext
from dataclasses import replace
from itertools import accumulate, pairwise

import pytest

from subtopic import Document, Segmenter, SubtopicWarning, segment
from subtopic.document import Cue, Layout
from subtopic.errors import UsageError

pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")


def timed(pieces, times):
    starts = accumulate(map(len, pieces), initial=0)
    cues = [Cue(start, *span) for start, span in zip(starts, times, strict=False)]
    return Document("".join(pieces), layout=Layout(paragraphs=(), cues=cues))


def talk(text, seed):
    """Cues of a few words, which sentences cut across, with pauses between them."""
    rng, words = random.Random(seed), (text + " ").split(" ")[:-1] * 8
    pieces = [" ".join(words[at : at + 5]) + " " for at in range(0, len(words), 5)]
    marks = list(accumulate(rng.uniform(0.2, 3) for _ in range(2 * len(pieces))))
    return timed(pieces, zip(marks[::2], marks[1::2], strict=True))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("options", [{}, {"segments": 10}, {"depth": 2}, {"granularity": 9}])
def test_limits_hold_for_segments_and_for_chapters(english_text, seed, options):
    most = 85 if "depth" in options else 70  # a section is cut first, and must divide evenly
    long_chapters = pytest.warns(SubtopicWarning, match="chapters? (is|are) longer")
    with long_chapters if "depth" in options else nullcontext():
        result = segment(talk(english_text, seed), min_seconds=35, max_seconds=most, **options)
    leaves = [leaf for found in result.segments for leaf in found.children or [found]]
    assert all(35 <= leaf.end_time - leaf.start_time <= most for leaf in leaves)
    assert all(35 <= b.start_time - a.start_time <= most for a, b in pairwise(leaves))
    assert len(leaves) == options.get("segments", len(leaves))


def test_a_sentence_that_lasts_too_long_is_cut_between_its_cues():
    document = timed(
        ["The tide came ", "and went ", "all day. ", "We left."], pairwise(range(0, 50, 10))
    )
    found = segment(document, max_seconds=15).segments
    assert [(s.start_time, s.end_time) for s in found] == list(pairwise(range(0, 50, 10)))


def test_one_long_cue_is_not_shredded_but_named():
    document = timed(["Tides rise. Tides fall. Tides turn. ", "Boats go."], [(0, 90), (90, 95)])
    with pytest.warns(SubtopicWarning, match="1 segment is longer than `max_seconds=60`:"):
        assert segment(document, max_seconds=60, granularity=0.01).boundaries == (3,)


def test_times_that_start_again_run_on():
    document = timed(["Tides rise. "] * 6, [(0, 10), (10, 20), (20, 30)] * 2)
    assert segment(document, min_seconds=30, max_seconds=30).boundaries == (3,)


def test_limits_that_cannot_hold_are_named(english_text):
    with pytest.warns(SubtopicWarning, match="`max_seconds` finds no times"):
        segment(english_text, max_seconds=60)
    with pytest.warns(SubtopicWarning, match="`min_seconds=200`, which yields to `segments`"):
        segment(talk(english_text, 0), min_seconds=200, segments=9)
    with pytest.warns(SubtopicWarning, match="whole text is shorter than `min_seconds=9000`"):
        assert segment(talk(english_text, 0), min_seconds=9000).boundaries == ()
    for wrong in (0, -1, float("nan"), float("inf"), "60", True):
        with pytest.raises(UsageError, match="`max_seconds`"):
            Segmenter(max_seconds=wrong)


def test_given_keywords_follow_a_unit_that_is_split_at_its_cues():
    pieces = ["Bread needs yeast and ", "flour to rise well. ", "Bikes need oil."]
    document = timed(pieces, [(0, 50), (50, 100), (100, 110)])
    given = replace(document, units=[(0, 42), (42, 57)], words=[["yeast", "flour"], ["oil"]])
    found = [each.keywords for each in segment(given, max_seconds=55).segments]
    assert found == [("yeast",), ("flour",), ("oil",)]
