"""The page's words, and the translations of the library's messages."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import subtopic
from subtopic.readers import omissions
from subtopic.server.page.home import home_page
from subtopic.server.page.languages import LABELS, MESSAGES

SOURCE = Path(subtopic.__file__).parent
MAKERS = re.compile(r"warn|note|error|Message|\w+(Error|Warning)")


@cache
def fields_by_code():
    """Return the fields of every message that the source makes, as a set for each call."""
    found = defaultdict(list, {code: [{"count", "examples"}] for code in omissions._TEMPLATES})
    for path in SOURCE.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        # What is passed as `**fields` is a dictionary that the same file writes out.
        keys = [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys]
        spread = {key.value for key in keys if isinstance(key, ast.Constant)}
        for node in nodes:
            match node:
                case ast.Call(ast.Name(maker), [ast.Constant(code), _]) if MAKERS.fullmatch(maker):
                    names = {keyword.arg for keyword in node.keywords}
                    found[code].append(names | spread if None in names else names)
    return found


def fields_in(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.slow
@pytest.mark.parametrize("lang", MESSAGES)
def test_each_template_has_a_code_of_the_source_and_only_its_fields(lang):
    assert [code for code in MESSAGES[lang] if code not in fields_by_code()] == []
    for code, template in MESSAGES[lang].items():
        options = {name for name in fields_in(template) if name.startswith("--")}
        assert {name[2:].replace("-", "_") for name in options} <= LABELS[lang].keys(), code
        for given in fields_by_code()[code]:
            assert fields_in(template) - options <= given, code


def test_every_language_has_every_label_and_both_scripts_every_message():
    for lang in LABELS:
        blanks = {name: label.count("{}") for name, label in LABELS[lang].items()}
        assert blanks == {name: label.count("{}") for name, label in LABELS["en"].items()}
    assert MESSAGES["zh-Hans"].keys() == MESSAGES["zh-Hant"].keys()


def test_the_scripts_use_no_label_that_is_missing():
    scripts = "".join(path.read_text("utf-8") for path in SOURCE.glob("server/page/static/*.js"))
    used = set(re.findall(r"\blabels\.(\w+)", scripts))
    assert used and used <= LABELS["en"].keys()


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("zh-TW,zh", "zh-Hant"),
        ("zh-Hant", "zh-Hant"),
        ("zh", "zh-Hans"),
        ("de,zh", "en"),
        ("", "en"),
    ],
)
def test_the_page_speaks_the_visitors_language(asked, given):
    assert f'<html lang="{given}">' in home_page(asked, {})


def test_a_language_model_is_offered_only_if_there_is_one_and_its_key_is_not_shown():
    assert 'name="method"' not in home_page("en", {})
    page = home_page("en", {"llm": "http://127.0.0.1:9/hunter2/v1", "llm_model": "small"})
    assert 'name="method"' in page and "http://127.0.0.1:9 (small)" in page
    assert "hunter2" not in page
