"""A talk's chapters, when the method's likeliest cuts all lie in its first minutes."""

from itertools import accumulate

import numpy as np
import pytest

from subtopic import Document, segment
from subtopic.document import Cue, Layout
from subtopic.methods.hybrid import Hybrid
from subtopic.search import span_scores

pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")

LINE = "And so we talked about the tides and the boats for a long while that day. "  # six seconds


@pytest.fixture(autouse=True)
def lopsided(monkeypatch):
    def score(self, analysis, model):
        probabilities = np.full(len(analysis) - 1, 0.0005)
        probabilities[9:40:10] = 0.95
        return span_scores(probabilities)

    monkeypatch.setattr(Hybrid, "score", score)


def talk(minutes):
    starts = accumulate([len(LINE)] * (10 * minutes - 1), initial=0)
    cues = [Cue(start, 6 * n, 6 * n + 6) for n, start in enumerate(starts)]
    return Document(LINE * 10 * minutes, layout=Layout(paragraphs=(), cues=cues))


def minutes(result):
    return [(found.end_time - found.start_time) / 60 for found in result.segments]


@pytest.mark.parametrize("options", [{}, {"segments": 12}, {"depth": 2}, {"scale": "section"}])
def test_a_long_talk_gets_chapters_of_a_few_minutes(options):
    result = segment(talk(72), **options)
    assert len(result.segments) == 12
    assert 1 <= min(minutes(result)) <= max(minutes(result)) <= 15
    assert {20, 40} <= set(result.boundaries)


def test_the_users_own_options_lead():
    assert len(segment(talk(72), granularity=0.5).segments) == 6
    lengths = minutes(segment(talk(72), min_seconds=480))
    assert min(lengths) >= 8 and len(lengths) == 6  # nine would have to be all alike
    assert max(minutes(segment(talk(72), max_seconds=60))) <= 1
    assert segment(talk(72), scale="paragraph").boundaries == (10, 20, 30, 40)


def test_a_talk_gets_the_same_chapters_without_its_times():
    typed = "".join(f"{name}: {LINE}\n" for name in ["Ann", "Ben"] * 360)
    assert segment(typed).boundaries == segment(talk(72)).boundaries


def test_prose_is_cut_by_its_topics_alone():
    assert segment(talk(72).text).boundaries == (10, 20, 30, 40)
