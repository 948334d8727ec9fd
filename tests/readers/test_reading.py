import gzip
import io
import logging
import sys

import pytest
from sample_files import MAKERS, paragraphs_of

import subtopic
from subtopic.errors import InputError, MissingExtraError, SubtopicWarning, UsageError
from subtopic.readers import find_files, source

BINARY = (".docx", ".epub", ".ods", ".odt", ".pdf", ".pptx", ".rtf", ".xls", ".xlsx")
TEXTUAL = [name for name in MAKERS if not name.endswith(BINARY)]


@pytest.mark.slow
@pytest.mark.parametrize("name", MAKERS)
def test_every_format_gives_back_what_was_written(load, sections, name):
    documents, errors = load(MAKERS[name](sections), name)
    found = "".join("".join(document.text for document in documents).split())
    for title, _ in sections:
        found = found.replace(f"##{title}", title).replace("=", "")
    body = "".join("".join(paragraphs_of(sections)).split())
    titled = "".join("".join(title + "".join(p) for title, p in sections).split())
    assert not errors
    assert found in (body, titled)


@pytest.mark.slow
@pytest.mark.parametrize("name", TEXTUAL)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_the_encoding_makes_no_difference(load, sections, name, encoding):
    data = MAKERS[name](sections)
    assert load(data.decode().encode(encoding), name) == load(data, name)


@pytest.mark.parametrize("name", TEXTUAL)
@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_line_ends_make_no_difference(load, sections, name, line_end):
    def shape(data):
        documents, errors = load(data, name)
        return errors, [(d.text.split(), d.boundaries, len(d.layout.headings)) for d in documents]

    data = MAKERS[name](sections).replace(b"\r\n", b"\n")
    assert shape(data.replace(b"\n", line_end)) == shape(data)


@pytest.mark.parametrize(
    ("text", "encoding", "chosen"),
    [
        ("月亮的引力形成潮汐。漁船趁著潮水離開港口。", "big5", "big5hkscs"),
        ("月亮的引力形成潮汐。渔船趁着潮水离开港口。", "gbk", "gb18030"),
        ("The tide is high. " * 20_000 + "It’s a “café”.", "cp1252", "cp1252"),
        ("月の引力で潮が満ちます。漁船は朝早く港を出ていきます。", "cp932", "cp932"),
        ("Луна поднимает воду в море, и лодки уходят из гавани.", "cp1251", "cp1251"),
        ("Szkoła powinna zaczynać się później, bo uczniowie chcą snu.", "cp1250", "cp1250"),
        ("Το φεγγάρι σηκώνει τη θάλασσα και οι βάρκες φεύγουν.", "iso8859-7", "iso8859-7"),
        ('Lisp prints a list with "~{abcd~}".', "ascii", None),
        ("Plain letters.", "ascii", None),
        ("A late café.", "utf-8-sig", None),
    ],
    ids=lambda value: str(value)[:9],
)
def test_the_encoding_is_logged_unless_it_is_utf8(only, caplog, text, encoding, chosen):
    with caplog.at_level(logging.INFO, "subtopic"):
        assert only(text.encode(encoding), "a.txt").text == text
    expected = [f"a.txt: read as {chosen} (`encoding` overrides this)."] if chosen else []
    assert caplog.messages == expected


def test_an_undetected_or_wrong_encoding_names_the_flag(only, refusal):
    assert "--encoding" in refusal(bytes(range(256)) * 4, "a.txt")
    assert "--encoding" in refusal("café".encode("cp1252"), "a.txt", encoding="utf-8")
    assert only("αβγ".encode("cp1253"), "a.txt", encoding="cp1253").text == "αβγ"


@pytest.mark.parametrize("option", [{"encoding": "x"}, {"encoding": "hex"}, {"input_format": "x"}])
def test_a_wrong_option_is_refused_before_reading(option):
    with pytest.raises(UsageError, match=r"Unknown `(encoding|input_format)` "):
        subtopic.read("missing.txt", **option)


@pytest.mark.slow
@pytest.mark.parametrize("name", [n for n in MAKERS if not n.endswith(("sv", "md", "rst", "xls"))])
def test_standard_input_is_recognised_by_how_it_begins(monkeypatch, load, sections, name):
    data = MAKERS[name](sections)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    piped = list(subtopic.read("-"))
    assert [(d.text, d.layout) for d in piped] == [(d.text, d.layout) for d in load(data, name)[0]]
    assert piped[0].id in ("<stdin>", "<stdin>:1")


@pytest.mark.parametrize("text", ["", "{braces} and more", "==========\nA title\n==========\nText"])
def test_other_input_is_plain_text(only, text):
    assert only(text, "notes").text == text


def test_a_format_can_be_named_by_its_extension(only):
    assert only("# Title\n\nText.", "a.txt", input_format="md").layout.headings


def test_formats_that_are_not_read_say_what_to_save_as(refusal):
    assert ".docx" in refusal(b"PK", "essay.PAGES")
    assert "Unpack it" in refusal(b"PK\x03\x04 word/document", "class.zip")
    assert "Unpack it" in refusal(gzip.compress(bytes(1024)), "corpus.tar.gz")


@pytest.mark.parametrize("text", ["BMW makes cars.", "MZ made bicycles.", "ID3 tags hold titles."])
def test_a_text_that_shares_its_first_letters_with_a_binary_format_is_read(only, text):
    assert only(text, "a.txt").text == text


def test_a_text_that_begins_like_a_binary_file_is_told_the_cause_and_the_remedy(only, refusal):
    error = refusal("GIF89a added animation.", "a.txt")
    assert "image/gif" in error and "--encoding" in error
    assert only("GIF89a added animation.", "a.txt", encoding="utf-8").text.endswith("animation.")


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("a.docx", "docx"),
        ("a.pdf", "pypdfium2"),
        ("a.pptx", "pptx"),
        ("a.odt", "odfdo"),
        ("a.rtf", "striprtf.striprtf"),
        ("a.html", "lxml.etree"),
        ("a.xlsx", "python_calamine"),
    ],
)
def test_a_missing_extra_is_named(monkeypatch, name, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(MissingExtraError, match=rf"{name}: .*subtopic\[formats\]"):
        list(subtopic.readers.read_bytes(b"x", name))


def test_a_folder_is_walked_in_order_past_hidden_and_unknown_files(tmp_path):
    names = ["b.txt", "a/z.MD", "a/b/c.txt", ".git/x.txt", ".x.txt", "~$a.docx", "x.png", "LICENSE"]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Text.")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    (tmp_path / "1042").write_text("========,1,preface.\nText.\n")
    with pytest.warns(SubtopicWarning, match=r"passed over 2 files .* \(LICENSE, x.png\)"):
        found = [path.relative_to(tmp_path).as_posix() for path in find_files(tmp_path)]
    assert found == ["1042", "a/b/c.txt", "a/z.MD", "b.txt"]
    assert len(list(subtopic.read(tmp_path, input_format="text"))) == 6


@pytest.mark.parametrize(
    ("exclude", "gone"),
    [
        ("*.md", {"a.md", "old/b.md", "x/old/c.md"}),
        (["old"], {"old/b.md", "x/old/c.md"}),
        (["old/"], {"old/b.md", "x/old/c.md"}),
        (["**/old/**"], {"old/b.md", "x/old/c.md"}),
        (["old/*", "d.txt"], {"old/b.md", "x/d.txt"}),
        (["./old"], {"old/b.md"}),
        (["docs/x/*.txt"], {"x/d.txt"}),
        (["x/**/*.md", "#*"], {"x/old/c.md", "#e.txt"}),
    ],
)
def test_excluded_files_and_folders_are_passed_over(tmp_path, monkeypatch, exclude, gone):
    monkeypatch.chdir(tmp_path)
    names = {"a.md", "old/b.md", "x/old/c.md", "x/d.txt", "#e.txt"}
    for name in names:
        (tmp_path / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "docs" / name).write_text("Text.")
    found = {document.id for document in subtopic.read("docs", exclude=exclude)}
    assert found == {f"docs/{name}" for name in names - gone}


def test_a_bad_file_raises_unless_its_error_is_taken(tmp_path):
    (tmp_path / "a.pdf").write_text("no")
    (tmp_path / "b.txt").symlink_to(tmp_path / "gone")
    (tmp_path / "c.txt").write_text("Text.")
    with pytest.raises(InputError, match=r"a\.pdf: the file is damaged"):
        list(subtopic.read(tmp_path))
    errors = []
    assert [d.text for d in subtopic.read(tmp_path, on_error=errors.append)] == ["Text."]
    assert "b.txt: no such file" in str(errors[1])


def test_a_character_may_straddle_the_end_of_the_head(monkeypatch, load, chinese_text):
    line = f'{{"text": "{chinese_text}"}}\n'
    for encoding in ("utf-8", "gb18030", "utf-16"):
        for size in range(600, 604):
            monkeypatch.setattr(source, "HEAD_SIZE", size)
            documents, errors = load((line * 4).encode(encoding), "a.jsonl")
            assert ([d.text for d in documents], errors) == ([chinese_text] * 4, [])


def test_gold_formats_give_sentences_and_boundaries(only, refusal):
    rule = "==========\n"
    choi = only(f"{rule}One . \nTwo . \n{rule}Three . \n{rule}", "0.ref")
    wiki = (
        "========,1,preface.\nOne .\n***LIST***\nTwo .\n========,2,A.\n========,3,B, C.\nThree .\n"
    )
    for document in (choi, only(wiki, "17"), only(wiki, "17.txt")):
        assert (document.text, list(document.boundaries)) == ("One .\nTwo .\nThree .", [2])
        assert not document.layout.headings
    assert "separator" in refusal("One.\nTwo.", "a.txt", input_format="choi")


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_a_text_that_no_encoding_fits_is_refused(refusal, chinese_text, name, encoding):
    data = (
        f"Bread\n{chinese_text[:90]}".encode(encoding)[:-1] + b"\n" + chinese_text.encode(encoding)
    )
    assert "--encoding" in refusal(data, name)
    assert f"not valid {encoding}" in refusal(data, name, encoding=encoding)


@pytest.mark.parametrize(
    "text", ["做面包需要面粉、清水和酵母。", "It’s a “café”, and the tide is high."]
)
def test_a_damaged_byte_is_refused_by_its_line(load, refusal, text):
    assert "line 2: " in refusal(f"{text * 5}\n".encode() + b"caf\xe9 shut", "a.txt")
    for name, line in (("a.csv", 'a,"{}"\n'), ("a.jsonl", '{{"text": "{}"}}\n')):
        lines = [line.format(each).encode() for each in (text, "caf?", text)]
        data = b"id,text\n" * (name == "a.csv") + b"".join(lines).replace(b"?", b"\xe9")
        documents, (error,) = load(data, name)
        assert [each.text for each in documents] == [text, text] and "not valid utf-8" in error


@pytest.mark.parametrize(
    ("name", "head"),
    [("a.MP3", b"ID3"), ("a.mkv", b""), ("a", b"RIFF\0\0\0\0WAVEfmt "), ("a.txt", b"OggS\0")],
)
def test_a_recording_is_to_be_transcribed_first(refusal, name, head):
    assert "Transcribe it first" in refusal(head + bytes(range(256)), name)


def test_a_file_that_exhausts_the_memory_is_named(monkeypatch, refusal):
    def text(_):
        raise MemoryError

    monkeypatch.setattr(source.Source, "text", text)
    assert "too little memory" in refusal("Text.", "a.txt")
