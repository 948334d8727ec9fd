import ast
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest

import subtopic
from subtopic.errors import InputError, Message, Option, SubtopicWarning

KINDS = {
    *("Message", "warn", "note", "SubtopicWarning"),
    *("SubtopicError", "InputError", "UsageError", "MissingExtraError"),
}


@pytest.fixture(scope="module")
def calls():
    """Every place where the source makes a message."""
    package = Path(subtopic.__file__).parent
    return [
        (f"{path.relative_to(package).as_posix()}:{node.lineno}", node)
        for path in package.rglob("*.py")
        if path.name != "errors.py"
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in KINDS
    ]


def templates(calls):
    for place, call in calls:
        if isinstance(template := call.args[-1], ast.Constant):
            yield place, call, template.value


@pytest.mark.slow
def test_every_message_has_a_code(calls):
    assert not [place for place, call in calls if len(call.args) != 2]


def test_no_template_is_built_from_values_that_may_be_the_users(calls):
    assert len(calls) > 200
    assert not [place for place, call in calls if isinstance(call.args[-1], ast.JoinedStr)]


def test_every_field_of_a_template_is_given(calls):
    missing = []
    for place, call, template in templates(calls):
        given = {keyword.arg for keyword in call.keywords}
        names = {re.split(r"[.\[]", name)[0] for _, name, *_ in Formatter().parse(template) if name}
        if None not in given and {name for name in names if not name.startswith("--")} - given:
            missing.append(place)
    assert not missing


def test_python_callers_are_not_told_of_flags(calls):
    whole_command = re.compile(r"(subtopic [a-z]+|whisper) .*")  # to be typed as it stands
    assert not [
        place
        for place, _, template in templates(calls)
        if re.search(r"(?<![{\w-])--[a-z]", whole_command.sub("", template))
        and not place.startswith("cli/")
    ]


def test_each_front_end_words_a_message_in_its_own_way():
    message = Message("few", "{count:cut is|cuts are} left. Set {--max-chars:9}.", count=1200)
    located = message.at(source="a {b}.txt")
    assert str(located) == "a {b}.txt: 1,200 cuts are left. Set `max_chars=9`."
    assert message.worded(Option.flag) == "1,200 cuts are left. Set --max-chars 9."
    assert message.worded(templates={"few": "还剩 {count} 处。"}) == "还剩 1200 处。"


@pytest.mark.parametrize("kind", [InputError, SubtopicWarning])
def test_a_message_comes_back_whole_from_a_worker(kind):
    sent = kind("no_column", "no column is headed {name!r}", name="{x}").at(source="a.csv")
    received = pickle.loads(pickle.dumps(sent))
    assert (type(received), received.code, received.fields) == (kind, "no_column", sent.fields)
    assert str(received) == "a.csv: no column is headed '{x}'"


@pytest.mark.parametrize("kind", [InputError, SubtopicWarning])
def test_a_message_can_be_made_again_from_its_args(kind):
    """pytest-xdist and task queues do that."""
    message = kind("few", "{count} of {name} are left", count=2, name="{x}")
    assert message.args == ("2 of {x} are left",)
    assert str(kind(*message.at(source="a.txt").args)) == "a.txt: 2 of {x} are left"
