import json
import tracemalloc

import pytest

import subtopic
from subtopic.errors import InputError
from subtopic.readers import json_objects
from subtopic.readers.records import to_document


def test_a_record_keeps_its_fields():
    record = {"id": 0, "lang": "en", "sentences": ["A b.", "C."], "boundaries": [1]}
    document = to_document(record | {"words": [["b"], []], "metadata": {"a": [1]}}, "unused")
    assert (document.id, document.lang, document.text) == (0, "en", "A b.\nC.")
    assert [tuple(unit) for unit in document.units] == [(0, 5), (5, 7)]
    assert (list(document.boundaries), document.metadata) == ([1], {"a": [1]})
    assert [list(words) for words in document.words] == [["b"], []]
    assert not document.layout.paragraphs and document.layout.paragraphs is not None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "open', "not valid JSON"),
        ("[1]", "not an object"),
        ('{"body": "x"}', "'body'. Name it with --column"),
        ('{"data": [{"text": "x"}]}', "'data'. Put the records in an array"),
        ('{"text": 5}', '"text" must be a string'),
        ('{"sentences": "One."}', '"sentences" must be a list'),
        ('{"sentences": ["One.", 2]}', '"sentences" must be a list'),
        ('{"text": "One.", "sentences": ["Two."]}', "Keep one"),
        ('{"text": "x", "id": [1]}', "id"),
        ('{"text": "x", "lang": 7}', "lang"),
        ('{"text": "x", "metadata": 3}', "metadata"),
        ('{"sentences": ["a", "b"], "words": [["a"]]}', "words"),
        ('{"text": "x", "n": ' + "9" * 5000 + "}", "digits"),
        ('{"text": "x", "metadata": {"a": ' + "[" * 99 + "]" * 99 + "}}", "100 levels"),
        ("[" * 100_000, "100 levels"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_and_the_rest_are_read(load, line, cause):
    documents, (error,) = load(f'{{"text": "a"}}\n\n{line}\n{{"text": "b"}}', "f.jsonl")
    assert [(d.id, d.text) for d in documents] == [("f.jsonl:1", "a"), ("f.jsonl:3", "b")]
    assert error.startswith("f.jsonl: line 3: ") and cause in error and "\n" not in error


@pytest.mark.parametrize("option", ["column", "id_column"])
def test_a_misspelt_field_is_not_passed_over_in_silence(only, option):
    with pytest.warns(subtopic.SubtopicWarning, match="f.jsonl: a record has no field 'bdoy'"):
        document = only('{"text": "A title", "body": "More."}', "f.jsonl", **{option: "bdoy"})
    assert (document.id, document.text) == ("f.jsonl:1", "A title")


def test_a_line_of_bad_bytes_is_named_and_the_rest_are_read(load):
    documents, (error,) = load(b'{"text": "\xff"}\n{"text": "b"}', "f.jsonl", encoding="utf-8")
    assert [d.text for d in documents] == ["b"]
    assert "line 1" in error and "--encoding" in error


def test_text_is_kept_exactly(only):
    assert (
        only('{"text": "a\u2028b\x85\\ud800\\u0000\\r"}', "f.jsonl").text
        == "a\u2028b\x85\ud800\0\r"
    )


def test_metadata_is_valid_json(only):
    document = only('{"text": "", "metadata": {"a": NaN, "b": [1e999, 0.5]}}', "f.jsonl")
    assert document.metadata == {"a": None, "b": [None, 0.5]}


def test_columns_name_other_fields(only):
    document = only('{"url": "u", "body": "x"}', "f.jsonl", column="body", id_column="url")
    assert (document.id, document.text) == ("u", "x")


@pytest.mark.parametrize(
    "text", ['[{"text": "a"},\n {"text": "b"}]', '{"text": "a"}\n{"text": "b"}']
)
@pytest.mark.parametrize("name", ["f.json", "f.jsonl", "f"])
def test_an_array_and_lines_are_read_under_either_name(load, text, name):
    documents, errors = load(text, name)
    assert [(d.id, d.text) for d in documents] == [(f"{name}:1", "a"), (f"{name}:2", "b")]
    assert not errors


def test_a_json_file_names_the_place_of_a_fault(load, refusal):
    assert "line 2, column 1" in refusal('[{"text": "a"},\n}', "f.json")
    documents, (error,) = load('[3, {"text": "b"}]', "f.json")
    assert len(documents) == 1 and "record 1" in error
    assert "must be an object" in refusal("[1, 2, 3]", "f.json")


def test_json_objects_come_as_they_are(tmp_path):
    path = tmp_path / "p.jsonl"
    path.write_text('{"id": 1, "boundaries": []}\n\nno\n', "utf-16")
    lines = json_objects(path)
    assert next(lines) == {"id": 1, "boundaries": []}
    with pytest.raises(InputError, match=r"p\.jsonl: line 3: not valid JSON"):
        next(lines)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["f.jsonl", "f.csv"])
def test_memory_does_not_grow_with_the_number_of_records(tmp_path, name):
    text = "Some words. " * 200
    head, line = ("", json.dumps({"text": text})) if name == "f.jsonl" else ("text\n", text)

    def peak(count):
        (tmp_path / name).write_text(head + f"{line}\n" * count)
        tracemalloc.start()
        assert sum(1 for _ in subtopic.read(tmp_path / name)) == count
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)  # loads the modules
    assert peak(6000) < 1.2 * peak(600)


@pytest.mark.parametrize("name", ["f.json", "f.jsonl"])
def test_an_output_record_reads_as_a_text_with_known_breaks(only, english_text, name):
    result = subtopic.segment(english_text, segments=3)
    document = only(json.dumps(result.to_dict()), name)
    assert (document.text, document.boundaries) == (english_text, list(result.boundaries))
    assert document.units == [tuple(unit) for unit in result.units]
