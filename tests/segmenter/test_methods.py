"""What the segmenter does with any method, the user's own among them."""

import pickle
from dataclasses import dataclass, field, replace

import numpy as np
import pytest

import subtopic
from subtopic import Segmenter, SubtopicWarning, segment
from subtopic.errors import UsageError
from subtopic.methods.hybrid import Hybrid

pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")


@dataclass
class Openers:
    name = "openers"
    calls: list = field(default_factory=list)

    def probabilities(self, units):
        self.calls.append(units)
        odds = {"A": 0.95, "The": 0.02, "High": 0.2}
        return [odds.get(unit.split()[0], 0.01) for unit in units[1:]]


@dataclass
class Returning:
    value: object
    name = "mine"

    def probabilities(self, units):
        return self.value


def test_the_users_probabilities_lead_the_search(english_text):
    result = segment(english_text, method=Openers())
    assert (result.method, result.boundaries) == ("openers", (4,))
    assert result.segments[1].confidence == result.probabilities[3] == 0.95
    assert segment(english_text, method=Openers(), segments=3).boundaries == (4, 9)
    assert segment("One sentence.", method=Openers()).probabilities == ()


def test_the_users_method_gets_limits_and_nesting_from_one_call(english_text):
    method = Openers()
    segmenter = Segmenter(method=method, depth=3, max_chars=120)
    result = segmenter.segment(english_text)
    assert result.segments[1].children[-1].text.startswith("High tide")
    leaves = [c for s in result.segments for b in s.children for c in b.children or [b]]
    assert "".join(leaf.text for leaf in leaves) == english_text
    assert max(len(leaf.text) for leaf in leaves) <= 120
    assert [len(units) for units in method.calls] == [12]
    assert pickle.loads(pickle.dumps(segmenter)).segment(english_text) == result


@pytest.mark.parametrize("value", [[0, 1], (False, True), np.array([0, 1], np.float32)])
def test_any_kind_of_number_serves(value):
    assert segment("Tides rise. Boats go. Bread bakes.", method=Returning(value)).boundaries == (2,)


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ([0.1, 0.2, 0.3], "3 numbers"),
        ([[0.1], [0.2]], "shape"),
        ([0.1, 1.5], "1.5"),
        ([0.1, float("nan")], "nan"),
        (["0.1", "0.2"], "'0.1'"),
        ([0.1, [0.2]], r"\[0.2\]"),
        (None, "None"),
    ],
)
def test_wrong_probabilities_are_refused(value, named):
    with pytest.raises(UsageError, match=f"mine returned .*{named}.* for 3 units"):
        segment("Tides rise. Boats go. Bread bakes.", method=Returning(value))


def test_an_object_that_is_no_method_is_refused():
    for method in (object(), Openers, len):
        with pytest.raises(UsageError, match=r"probabilities\(units\)"):
            Segmenter(method=method)


def test_a_segmenter_holds_only_its_options(english_text):
    segmenter = Segmenter(method=Openers(), max_chars=300)
    segmenter.segment(english_text)
    assert replace(segmenter) == segmenter


def test_a_method_says_what_it_goes_without():
    with pytest.warns(SubtopicWarning, match="openers has no scales"):
        Segmenter(method=Openers(), scale="section")
    with pytest.warns(SubtopicWarning, match="`encoder`: openers goes without"):
        Segmenter(method=Openers(), encoder=len)


def test_depth_asks_for_sections_that_hold_paragraphs(english_text, monkeypatch):
    def scales(*model, **options):
        seen.clear()
        segment(english_text, *model, segments=2, **options)
        return seen[0], set(seen[1:])

    def score(self, analysis, model):
        seen.append(analysis.scale)
        return real(self, analysis, model)

    marked = subtopic.train([english_text.replace("oven. ", "oven.\n\n")], breaks="paragraphs")
    seen, real = [], Hybrid.score
    monkeypatch.setattr(Hybrid, "score", score)
    assert scales() == ("auto", set())
    assert scales(scale="paragraph") == ("paragraph", set())
    assert scales(depth=2) == ("section", {"paragraph"})
    assert scales(marked, depth=2) == ("auto", {"paragraph"})
