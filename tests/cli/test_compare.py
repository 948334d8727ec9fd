import csv
import io
import json
from pathlib import Path

import pytest

from subtopic.methods import METHODS


@pytest.fixture(autouse=True)
def files(cli, english_text):
    sentences = english_text.replace(". ", ".\n").splitlines()
    records = [{"id": n, "sentences": sentences, "boundaries": [4, 4 + n]} for n in range(1, 7)]
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, records)))


def systems(cli, *arguments):
    record = json.loads(cli("compare", "gold.jsonl", *arguments, "--format=json").out)
    return {system["name"]: system for system in record["systems"]}


def test_every_method_is_compared_by_default_and_agrees_with_evaluate(cli):
    found = systems(cli)
    assert set(found) == {*METHODS, "even cuts", "no cuts"} - {"llm"}
    alone = json.loads(cli("evaluate", "gold.jsonl", "--method=cohesion", "--format=json").out)
    assert found["cohesion"]["pk"]["value"] == pytest.approx(alone["pk"])


def test_lca_is_left_out_for_a_model_without_passages(cli):
    cli("train", "gold.jsonl", "--breaks=none", "--output=m")
    assert set(systems(cli, "--model=m")) == {*METHODS, "even cuts", "no cuts"} - {"lca", "llm"}


def test_a_method_takes_parameters_beside_a_file(cli):
    found = systems(cli, "--method=lca:longest=2,concepts=9", "--predicted=gold.jsonl")
    assert list(found) == ["lca:longest=2,concepts=9", "gold.jsonl", "even cuts", "no cuts"]
    assert found["lca:longest=2,concepts=9"]["cut_ratio"]["value"] >= 2.5
    assert found["gold.jsonl"]["f1"] == {"value": 1, "low": 1, "high": 1}


def test_the_table_has_intervals_and_tests_and_shows_names_as_they_are(cli):
    Path("[bold]p.jsonl").write_text(Path("gold.jsonl").read_text())
    status, out, err = cli("compare", "gold.jsonl", "--predicted=[bold]p.jsonl")
    assert status == 0 and "only 6 documents" in err
    assert "[bold]p.jsonl  0.000 [0.000,0.000]" in out
    assert "+1.000 [+1.000,+1.000] p<0.001" in out


@pytest.mark.parametrize("methods", [["nope"], ["fuzzy:nope=1"], ["fuzzy", "fuzzy"]])
def test_wrong_methods_are_wrong_usage(cli, methods):
    assert cli("compare", "gold.jsonl", *(f"--method={name}" for name in methods)).status == 2


def test_each_model_gets_a_row(cli, chinese_text):
    cli("train", "gold.jsonl", "--output=a")
    cli("train", "-", "--output=b", stdin=chinese_text)
    found = systems(cli, "--model=a", "--model=b")
    assert list(found) == ["a", "b", "even cuts", "no cuts"]
    for name in "ab":
        alone = json.loads(cli("evaluate", "gold.jsonl", "--model", name, "--format=json").out)
        assert found[name]["pk"]["value"] == pytest.approx(alone["pk"])
    crossed = systems(cli, "--model=a", "--model=b", "--method=hybrid", "--method=fuzzy")
    assert list(crossed)[:4] == ["hybrid with a", "fuzzy with a", "hybrid with b", "fuzzy with b"]
    assert list(systems(cli, "--model=a", "--predicted=gold.jsonl"))[:2] == ["hybrid", "gold.jsonl"]


@pytest.mark.parametrize("second", [["bo.jsonl"], ["--predicted", "bo.jsonl"]])
def test_two_people_are_scored_against_each_other_wherever_they_keep_the_text(
    cli, english_text, second
):
    for person, boundaries in [("ann", [4, 8]), ("bo", [4, 9])]:
        Path(f"{person}.txt").write_text(english_text)
        (record,) = cli("segment", f"{person}.txt", "--format=jsonl").records
        Path(f"{person}.jsonl").write_text(json.dumps(record | {"boundaries": boundaries}))
    result = json.loads(cli("compare", "ann.jsonl", *second, "--format=json").out)
    bo = result["systems"][0]
    assert (result["documents"], bo["name"], bo["f1"]["value"]) == (1, "bo.jsonl", 0.5)
    assert bo["boundary_similarity"]["value"] == 0.75


def test_the_csv_has_a_row_for_each_system_and_no_formula(cli):
    Path("=p").write_text(Path("gold.jsonl").read_text())
    out = cli("compare", "gold.jsonl", "--predicted==p", "--format=csv").out
    first, _, last = csv.DictReader(io.StringIO(out))
    assert (first["system"], first["f1"], first["f1_low"], first["f1_p"]) == (
        "'=p",
        "1.0",
        "1.0",
        "",
    )
    assert (last["system"], last["f1"]) == ("no cuts", "0.0") and float(last["f1_p"]) < 0.001


def test_segments_own_output_is_known_breaks_to_train_and_evaluate(cli, english_text):
    (record,) = cli("segment", "--format=jsonl", stdin=english_text).records
    Path("mine.jsonl").write_text(json.dumps(record | {"boundaries": [2, 7]}))
    assert "the given boundaries" in cli("train", "mine.jsonl", "--output=m").err
    scores = json.loads(cli("evaluate", "mine.jsonl", "--format=json").out)
    assert scores["per_document"][0]["gold"] == [2, 7]
