import json
from pathlib import Path

import pytest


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
    assert set(found) == {"hybrid", "fuzzy", "cohesion", "lca", "even cuts", "no cuts"}
    alone = json.loads(cli("evaluate", "gold.jsonl", "--method=cohesion", "--format=json").out)
    assert found["cohesion"]["pk"]["value"] == pytest.approx(alone["pk"])


def test_lca_is_left_out_for_a_model_without_passages(cli):
    cli("train", "gold.jsonl", "--breaks=none", "--output=m")
    assert set(systems(cli, "--model=m")) == {"hybrid", "fuzzy", "cohesion", "even cuts", "no cuts"}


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
