"""Whatever is done to a file, it gives sound documents or one-line errors that name it."""

import io
import json
import random
import zipfile

import pytest
from sample_files import MAKERS

import subtopic

pytestmark = pytest.mark.slow

SPLINTERS = [
    *(mark.encode() for mark in "\n\r\"',;\t{}[]<>&#-=\\|`0\0\x1b\ufeff潮"),
    *(b"\n\n", b" --> ", b"null", b"1e999", b"\\ud800", b"\xff", b"</p>", b"<table>", b"```"),
]


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        pieces = [b"", rng.choice(SPLINTERS), data[other : other + 40], rng.randbytes(1)]
        data[at : at + rng.choice([0, 1, 1, 30])] = rng.choice(pieces)
    return bytes(data)


def mutated_inside(data, rng):
    """Change the content of an archive and keep its checksums right, to reach the parser."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            is_content = name.endswith(("document.xml", "1.xml", "content.xml", ".xhtml", ".opf"))
            new.writestr(name, mutated(old.read(name), rng) if is_content else old.read(name))
    return stream.getvalue()


@pytest.mark.filterwarnings("ignore::subtopic.SubtopicWarning")
@pytest.mark.parametrize("name", MAKERS)
def test_mutated_files(load, sections, name):
    rng = random.Random(name)
    original = MAKERS[name](sections)
    mutate = mutated_inside if original.startswith(b"PK") else mutated
    for _ in range(10 if name in ("a.docx", "a.odt", "a.pptx") else 40):
        documents, errors = load(mutate(original, rng), name)
        assert all(error.startswith(f"{name}: ") and "\n" not in error for error in errors)
        for document in documents[:1]:
            result = subtopic.segment(document)
            assert "".join(segment.text for segment in result.segments) == document.text
            json.dumps(result.to_dict(), allow_nan=False)
