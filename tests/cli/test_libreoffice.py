"""A class's files and its table, as a real office suite saves and opens them."""

import json
import subprocess
from pathlib import Path

import openpyxl
import pytest
import sample_files
from programs import program


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    """A function that has LibreOffice open files, and save them in another format."""
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('libreoffice').as_uri()}"
    command = [program("soffice"), profile, "--headless"]

    def run(files, ending, *flags):
        line = [*command, *flags, "--convert-to", ending, "--outdir", "saved", *files]
        subprocess.run(line, check=True, capture_output=True, timeout=300)
        return [Path("saved", file).with_suffix(f".{ending}") for file in files]

    return run


@pytest.mark.slow
def test_word_files_that_it_saved_again_get_the_same_report(
    cli, convert, english_text, chinese_text
):
    essays = {"Ann.docx": english_text, "李明.docx": chinese_text}
    for name, text in essays.items():
        Path(name).write_bytes(sample_files.docx(sample_files.sections_of(text)))
    ours, theirs = (
        json.loads(cli("check", *files, "--format=json").out)
        for files in (essays, convert(essays, "docx"))
    )
    assert [len(essay["outline"]) for essay in theirs] == [3, 3]
    assert [essay | {"id": ""} for essay in theirs] == [essay | {"id": ""} for essay in ours]


@pytest.mark.slow
def test_the_table_opens_with_names_as_text_and_measures_as_numbers(cli, convert, chinese_text):
    names = ["李明", "=1+1", 'O"Neil, Pat']
    rows = [["姓名", "作文"], *([name, chinese_text] for name in names)]
    Path("class.csv").write_bytes(sample_files.separated(rows))
    cli("check", "class.csv", "--format=csv", "--output=report.csv")
    first = json.loads(cli("check", "class.csv", "--format=json").out)[0]

    # What its import dialog would ask: commas, double quotes and UTF-8.
    (workbook,) = convert(["report.csv"], "xlsx", "--infilter=CSV:44,34,76")
    header, *opened = openpyxl.load_workbook(workbook).active.values
    assert [row[0] for row in opened] == ["李明", "'=1+1", 'O"Neil, Pat']
    cells = dict(zip(header, opened[0], strict=True))
    assert {name: cells[name] for name in first["measures"]} == first["measures"]
    assert cells["提纲"] == f"1. {first['outline'][0]['title']}"
