"""The page's words, and the translations of the library's messages."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import pytest

import subtopic
from subtopic.readers import omissions
from subtopic.server.page.home import home_page
from subtopic.server.page.languages import LABELS, MESSAGES

SOURCE = Path(subtopic.__file__).parent
MAKERS = re.compile(r"warn|note|error|kind|Message|\w+(Error|Warning)")

# A message needs Chinese wording unless it is named here, by its file's path or by its code.
OTHER_COMMANDS = """
    chunks/rescoring cli/ encoders evaluation/ files integrations/ limits/
    methods/c99 methods/custom methods/lca/ methods/parameters methods/__init__ model/ options
    parallel/ readers/folders readers/gold/ summaries/ training/
"""
AT_START_UP = """
    server/running llm_password needs_llm_model small_context wrong_key wrong_llm wrong_parallel
    wrong_timeout
"""
NOT_ON_THE_PAGE = """
    a_path a_tokenizer cannot_open character_too_large essay_method idle_encoder llm_raised
    method_needs_llm no_essays no_file no_model no_unit one_recording one_text other_encoder
    plain_string too_many_segments unknown_value untimed wrong_model wrong_prompt
"""
WORDED_BY_THE_SCRIPTS = "server/app server/schema"  # with the server's words folded below
EXEMPT = f"{OTHER_COMMANDS} {AT_START_UP} {NOT_ON_THE_PAGE} {WORDED_BY_THE_SCRIPTS}".split()


class Made(NamedTuple):
    path: str
    code: str
    fields: set


@cache
def messages():
    """Return every place where the source makes a message."""
    found = [Made("readers/omissions.py", c, {"count", "examples"}) for c in omissions._TEMPLATES]
    for path in SOURCE.rglob("*.py"):
        source = path.read_text("utf-8")
        if not re.search(rf"\b({MAKERS.pattern})\(", source):
            continue
        nodes = list(ast.walk(ast.parse(source)))
        # What is passed as `**fields` is a dictionary that the same file writes out.
        keys = [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys]
        spread = {key.value for key in keys if isinstance(key, ast.Constant)}
        for node in nodes:
            match node:
                case ast.Call(ast.Name(maker), [ast.Constant(code), _]) if MAKERS.fullmatch(maker):
                    names = {keyword.arg for keyword in node.keywords}
                    fields = names | spread if None in names else names
                    found.append(Made(path.relative_to(SOURCE).as_posix(), code, fields))
    return found


def fields_in(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.slow
def test_every_message_that_can_reach_the_page_has_chinese_wording():
    worded = {*MESSAGES["zh-Hans"], *EXEMPT}
    left = [made for made in messages() if not made.path.startswith(tuple(EXEMPT))]
    assert len(left) > 100
    assert {made.code: made.path for made in left if made.code not in worded} == {}


@pytest.mark.slow
@pytest.mark.parametrize("lang", MESSAGES)
def test_each_template_has_a_code_of_the_source_and_only_its_fields(lang):
    assert MESSAGES[lang].keys() - {made.code for made in messages()} == set()
    for code, template in MESSAGES[lang].items():
        options = {name for name in fields_in(template) if name.startswith("--")}
        assert {name[2:].replace("-", "_") for name in options} <= LABELS[lang].keys(), code
        for made in messages():
            assert made.code != code or fields_in(template) - options <= made.fields, made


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
