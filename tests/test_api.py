import re
from pathlib import Path

import subtopic
from subtopic.search import kernel

REFERENCE = Path(__file__).parents[1] / "docs" / "api.md"


def test_every_public_name_exists_and_is_in_the_reference():
    documented = re.findall(r"^(?:\| )?`(\w+)", REFERENCE.read_text("utf-8"), re.MULTILINE)
    for name in [*subtopic.__all__, "__version__"]:
        assert getattr(subtopic, name)
        assert name in documented


def test_is_compiled_says_what_is_loaded(monkeypatch):
    assert subtopic.is_compiled() == (not kernel.__file__.endswith(".py"))
    monkeypatch.setattr("subtopic.compiled.EXTENSION_SUFFIXES", [".absent"])
    assert not subtopic.is_compiled()
