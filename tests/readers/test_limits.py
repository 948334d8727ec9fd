import gc
import io
import re
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import openpyxl
import pytest
from sample_files import MAKERS, saved, sections_of

from subtopic.readers import limits

# Reads a file with 700 MB of address space and 20 seconds of processor time.
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (700 << 20, 700 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
import subtopic
print([document.text for document in subtopic.read(sys.argv[1], on_error=print)])
"""


def linux_only(test):
    skip = pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits")
    return pytest.mark.slow(skip(test))


def read_capped(path):
    run = subprocess.run([sys.executable, "-c", CAPPED, path], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.fixture(scope="module")
def bomb():
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("[Content_Types].xml", "w") as member,
    ):
        for _ in range(800):
            member.write(b" " * limits.MB)
    return stream.getvalue()


@linux_only
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.json", "a.html", "a.srt", "a.pdf", "a.docx"])
def test_a_huge_file_is_refused_unread(tmp_path, name):
    with (tmp_path / name).open("wb") as stream:
        stream.truncate(4000 * limits.MB)
    assert re.search(
        rf"{name}: the file is over the limit of 500? MB", read_capped(tmp_path / name)
    )


@linux_only
def test_a_huge_line_is_refused_and_the_next_is_read(tmp_path):
    with (tmp_path / "a.jsonl").open("wb") as stream:
        stream.write(b'{"text": "' + b"a" * 2 * limits.MB)
        stream.seek(200 * limits.MB)
        stream.write(b'"}\n{"text": "b"}\n')
    output = read_capped(tmp_path / "a.jsonl")
    assert "line 1: the line is over the limit of 50 MB" in output and "['b']" in output


@linux_only
@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
@pytest.mark.parametrize("honest", [True, False])
def test_a_zip_bomb_is_refused(tmp_path, bomb, name, honest):
    stated = struct.pack("<I", 800 * limits.MB)
    assert stated in bomb
    (tmp_path / name).write_bytes(bomb if honest else bomb.replace(stated, struct.pack("<I", 9)))
    assert "unpacks to is over the limit of 200 MB" in read_capped(tmp_path / name)


@linux_only
@pytest.mark.parametrize("place", ["XFD1200", "CA1000000"])
def test_a_stray_cell_costs_no_grid(tmp_path, place):
    workbook = openpyxl.Workbook()
    for cell, value in {"A1": "text", "A2": "Bread needs flour.", place: "x"}.items():
        workbook.active[cell] = value
    (tmp_path / "a.xlsx").write_bytes(saved(workbook.save))
    assert read_capped(tmp_path / "a.xlsx") == "['Bread needs flour.']\n"


def pdf_that_inflates(megabytes):
    compressor = zlib.compressobj(1)
    block = b"BT /F 9 Tf 9 9 Td (a b c) Tj ET\n" * (limits.MB // 32)
    stream = b"".join(compressor.compress(block) for _ in range(megabytes)) + compressor.flush()
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>",
        b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(stream), stream),
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


@linux_only
def test_small_files_that_ask_for_gigabytes_are_refused_and_the_batch_goes_on(tmp_path):
    names = ["nested-repeat.odt", "repeated.ods", "shared-string.xlsx"]
    for name in names:
        (tmp_path / name).write_bytes((Path(__file__).parent / "office/cases" / name).read_bytes())
    (tmp_path / "stream.pdf").write_bytes(pdf_that_inflates(150))
    (tmp_path / "z.pdf").write_bytes(MAKERS["a.pdf"]([("Bread", ["It needs flour."])]))
    *errors, texts = read_capped(tmp_path).splitlines()
    for name, error in zip([*names, "stream.pdf"], errors, strict=True):
        assert f"{name}: " in error and "over the limit" in error
    assert "It needs flour." in texts


@pytest.mark.parametrize(
    "name", ["a.md", "a.rst", "a.ipynb", "a.html", "a.epub", "a.docx", "a.odt", "a.pptx", "a.rtf"]
)
def test_the_number_of_elements_is_limited(monkeypatch, refusal, english_text, name):
    monkeypatch.setattr(limits, "PIECES", 3)
    monkeypatch.setattr(limits, "MARKUP_PIECES", 3)
    assert "limit of 3 elements" in refusal(MAKERS[name](sections_of(english_text)), name)


@pytest.mark.parametrize("name", ["a.srt", "a.ttml", "a.eml"])
def test_the_lines_of_subtitles_and_mail_are_limited(monkeypatch, refusal, name):
    monkeypatch.setattr(limits, "MARKUP_PIECES", 3)
    assert "limit of 3 elements" in refusal("A line.\n" * 4, name)


def test_spanning_cells_do_not_multiply_a_table(only):
    page = "<table>" + ("<tr>" + "<td colspan=50 rowspan=999>1" * 20) * 50
    assert len(only(page, "a.html").text) < len(page)


@pytest.mark.parametrize(("name", "member"), [("a.pptx", "ppt/media/a.mp4"), ("a.odt", "Media/a")])
def test_media_count_for_nothing(monkeypatch, only, english_text, name, member):
    monkeypatch.setattr(limits, "UNPACKED_SIZE", limits.MB)
    stream = io.BytesIO(MAKERS[name](sections_of(english_text)))
    with zipfile.ZipFile(stream, "a") as archive:
        archive.writestr(member, bytes(2 * limits.MB))
    assert "yeast" in only(stream.getvalue(), name).text


@pytest.mark.parametrize("name", ["a.docx", "a.pdf"])
def test_extracted_text_is_limited(monkeypatch, refusal, english_text, name):
    monkeypatch.setattr(limits, "DOCUMENT_SIZE", 100)
    assert "its text is over the limit" in refusal(MAKERS[name](sections_of(english_text)), name)


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.xlsx", "a.xls", "a.ods"])
@pytest.mark.parametrize("share", [0, 0.3])
def test_a_file_cut_short_is_named_as_damaged(refusal, english_text, name, share):
    data = MAKERS[name](sections_of(english_text))
    assert "damaged" in refusal(data[: int(share * len(data))], name)


@pytest.mark.parametrize("kind", ["docx", "pptx"])
def test_a_parsers_tree_is_freed_before_the_next_file(only, english_text, kind):
    data = MAKERS[f"a.{kind}"](sections_of(english_text))
    gc.collect()
    gc.disable()
    try:
        only(data, f"a.{kind}")
        left = [each for each in gc.get_objects() if type(each).__name__.endswith("Package")]
    finally:
        gc.enable()
    assert left == []
