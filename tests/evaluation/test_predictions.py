import numpy as np
import pytest

from subtopic import Document, SubtopicError, SubtopicWarning, evaluate, segment


def document(name, boundaries=(2,)):
    return Document.from_sentences(["123456789"] * 4, id=name, boundaries=boundaries)


def record(name, boundaries=(2,), **more):
    return {"id": name, "boundaries": boundaries, **more}


def test_predictions_are_matched_by_id_in_any_order():
    result = evaluate([document("a", [1]), document(7, [3])], [record("7", [3]), record("a", [1])])
    assert result.f1 == 1
    assert [scored.id for scored in result.per_document] == ["a", 7]


@pytest.mark.parametrize("boundaries", [[3, 1, 3], {1, 3}, np.array([1, 3])])
def test_boundaries_may_be_any_collection_of_integers(boundaries):
    scored = evaluate([document("a")], [record("a", boundaries)]).to_dict()["per_document"][0]
    assert scored["predicted"] == [1, 3]
    assert {type(cut) for cut in scored["predicted"]} == {int}


@pytest.mark.parametrize(
    ("ids", "predicted", "message"),
    [
        ("ab", [record("a")], "no prediction for 'b'"),
        ("a", [record("A")], "no prediction for 'a', but there is one for 'A'"),
        ("aa", [record("a")], "gold documents have the id 'a'"),
        ("a", [record("a"), record("a")], "predictions have the id 'a'"),
        ("a", [{"boundaries": []}], "Prediction 1 has no 'id'"),
        ("a", [{"id": "a"}], "whole numbers"),
        ("a", [record("a", [1.5])], "whole numbers"),
        ("a", [record("a", [False, True])], "whole numbers"),
        ("a", [record("a", "2")], "whole numbers"),
        ("a", [record("a", [0])], "boundary 0, in 4 units"),
        ("a", [record("a", [4])], "boundary 4, in 4 units"),
        ("a", [record("a", units=[1, 2])], "not .start, end. pairs"),
        ("a", [record("a", units=[[0, 1], [1, 2], [2, 3]])], "another text"),
        ([""], [record(""), record("")], "2 predictions for 1 gold"),
        ([], [], "no gold documents"),
        ("a", record("a"), "predicted must be a list"),
    ],
)
def test_what_cannot_be_matched_is_named(ids, predicted, message):
    with pytest.raises(SubtopicError, match=message):
        evaluate([document(name) for name in ids], predicted)


def test_predictions_for_other_documents_are_named_and_left_out():
    with pytest.warns(SubtopicWarning, match="'b'"):
        assert evaluate([document("a")], [record("a"), record("b", [1])]).f1 == 1


@pytest.mark.parametrize(("offset", "gap"), [(1, 1), (14, 1), (15, 1), (16, 2), (30, 3), (38, 3)])
def test_a_cut_on_other_units_moves_to_the_nearest_gap(offset, gap):
    predicted = record("a", [1], units=[[0, offset], [offset, 39]])
    assert evaluate([document("a")], [predicted]).per_document[0].predicted == (gap,)


def test_cuts_between_clauses_merge_on_the_given_gaps():
    gold = Document.from_sentences(["天亮了，鸟叫了。", "雨停了，风也停了。"], boundaries=[1])
    result = segment(gold, unit="clause", segments=4)
    assert len(result.boundaries) == 3
    assert evaluate([gold], [result]).per_document[0].predicted == (1,)
