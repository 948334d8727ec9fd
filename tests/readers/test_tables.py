import datetime
import json

import pytest
from sample_files import ods, separated, xls, xlsx

from subtopic.errors import SubtopicWarning
from subtopic.readers import limits

ESSAYS = [
    'First, we mix flour; then, water.\nWe call it "dough", and we wait a while.',
    "做面包需要面粉、清水和酵母，酵母让面团慢慢发酵。",
    '"Oil the chain," she said, "after every ride; and pump the tyres."',
]
ROWS = [["ID", "Name", "Essay"], *([n, f"Pupil {n}", essay] for n, essay in enumerate(ESSAYS, 1))]
WRITERS = {
    "comma.csv": separated,
    "semicolon.csv": lambda rows: separated(rows, ";"),
    "tab.csv": lambda rows: separated(rows, "\t"),
    "a.xlsx": xlsx,
    "a.xls": xls,
    "a.ods": ods,
}
SHAPES = {
    "plain": ROWS,
    "title": [["Essay"], ["Class:", "7B"], [], *ROWS],
    "padded title": [["Autumn term, class 7B", "", ""], *ROWS],
    "empty rows": [ROWS[0], [], ROWS[1], ["", "", ""], *ROWS[2:], []],
    "empty columns": [["", *row, ""] for row in ROWS],
    "repeated header": [*ROWS[:2], ROWS[0], *ROWS[2:]],
    "other case": [[" id", "Name", "ESSAY "], *ROWS[1:]],
    "unusual name": [["ID", "Name", "My summer"], *ROWS[1:]],
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_reads_the_same_however_it_is_laid_out(load, name, shape):
    documents, errors = load(WRITERS[name](SHAPES[shape]), name)
    assert not errors
    assert [(str(d.id), d.text, d.metadata) for d in documents] == [
        (str(n), essay, {"Name": pupil}) for n, pupil, essay in ROWS[1:]
    ]


@pytest.mark.parametrize("name", WRITERS)
def test_one_column_needs_no_separator(load, name):
    documents, errors = load(WRITERS[name]([["text"], *([essay] for essay in ESSAYS)]), name)
    assert ([d.text for d in documents], errors) == (ESSAYS, [])
    assert documents[1].id == f"{name}:2"


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("text\nOne, two.\nThree, four.\n", ["One, two.", "Three, four."]),
        ("sep=;\nid;text\n1;One, two.\n2;Three, four.\n", ["One, two.", "Three, four."]),
        ('id, text\n1, "One, two."\n2, "Three"\n', ["One, two.", "Three"]),
        ('id\ttext\n1\t"One," he said.\n2\tTwo\n', ['"One," he said.', "Two"]),
        ("id, text, mark\n1, One, 5\n2, Two\n", ["One", "Two"]),
        ("id,text\n", []),
        ("", []),
    ],
)
def test_tables_typed_by_hand(load, content, texts):
    documents, errors = load(content, "a.csv")
    assert ([d.text for d in documents], errors) == (texts, [])


def test_columns_can_be_named(load):
    documents, _ = load(separated(ROWS), "a.csv", column="name", id_column="essay")
    assert (documents[1].text, documents[1].id) == ("Pupil 2", ESSAYS[1])
    assert documents[1].metadata == {"ID": "2"}


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([["Draft", "Final"], ESSAYS[:2], ESSAYS[1:]], {}, "'Draft', 'Final'. Name the column"),
        (ROWS[1:], {}, "If there is no header"),
        ([["text", "Text"], ESSAYS[:2]], {"column": "TEXT"}, "several columns"),
        ([["Title"], *ROWS], {"column": "body"}, "only 'ID', 'Name', 'Essay'"),
        (ROWS, {"id_column": "seat"}, "--id-column"),
    ],
)
def test_an_ambiguous_table_names_the_cause(refusal, rows, options, cause):
    assert cause in refusal(separated(rows), "a.csv", **options)
    assert cause in refusal(xlsx(rows), "a.xlsx", **options)


def test_a_bad_row_is_named_and_the_rest_are_read(load):
    documents, errors = load('id,text\n1,One, two.\n2,Fine\n3,"Open\n4,Lost\n', "a.csv")
    assert [d.text for d in documents] == ["Fine"]
    assert "line 2: the row has 3 cells" in errors[0]
    assert "lines 4 to 5: a quote" in errors[1]


def test_rows_with_no_text_are_named_in_a_warning(load):
    with pytest.warns(SubtopicWarning, match=r"under 'text', 2 in all \(line 2; line 4"):
        documents, errors = load("name,text,mark\nAnn,,0\nBo,Two,5\nTotal,,5\n", "a.csv")
    assert ([(d.id, d.text) for d in documents], errors) == ([("a.csv:2", "Two")], [])


def test_a_long_cell_is_read(only):
    assert len(only("id,text\n1," + "word " * 100_000, "a.csv").text) == 500_000


def test_cells_become_json_values(only):
    day, hour = datetime.date(2024, 3, 1), datetime.time(9, 30)
    rows = [["id", "text", "on", "at", "mark", "mark", ""], [7, "Text.", day, hour, 8.5, True, "x"]]
    document = only(xlsx(rows), "a.xlsx")
    assert json.dumps(document.id) == "7"
    assert json.loads(json.dumps(document.metadata)) == {
        "on": "2024-03-01",
        "at": "09:30:00",
        "mark": 8.5,
        "mark (column 6)": True,
        "column 7": "x",
    }


def test_every_sheet_is_read(load):
    data = xlsx([["text"], ["One."]], [["name", "mark"], ["Ann", 3]], [], [["text"], ["Two."]])
    assert [(d.id, d.text) for d in load(data, "a.xlsx")[0]] == [
        ("a.xlsx:1", "One."),
        ("a.xlsx#Sheet1", "name\tmark\nAnn\t3"),
        ("a.xlsx:2", "Two."),
    ]
    with pytest.warns(SubtopicWarning, match="passed over sheet 'Sheet1'"):
        assert [d.text for d in load(data, "a.xlsx", roster=True)[0]] == ["One.", "Two."]


def test_a_roster_keeps_empty_texts_and_names_rows_by_their_place(load):
    rows = [["Class 7B"], ["Name", "Essay"], ["Ann", ESSAYS[0]], [], ["Bo", ""]]
    documents, _ = load(xlsx(rows), "a.xlsx", roster=True)
    assert [(d.id, d.text, d.metadata) for d in documents] == [
        ("a.xlsx, sheet 'Sheet', row 3", ESSAYS[0], {"Name": "Ann"}),
        ("a.xlsx, sheet 'Sheet', row 5", "", {"Name": "Bo"}),
    ]


@pytest.mark.parametrize("field", ["Your name", "Timestamp", "1、您的姓名："])
def test_a_form_may_head_the_texts_with_a_long_question(load, field):
    question = "Should school start later in the morning? Write 300 words."
    documents, errors = load(separated([[field, question], *(r[1:] for r in ROWS[1:])]), "a.csv")
    assert ([d.text for d in documents], errors) == (ESSAYS, [])


@pytest.mark.parametrize(
    ("row", "place"),
    [
        (b"b,The caf\xe9 is shut.", "line 3: the text is not valid utf-8"),
        (b'b,"The caf\xe9\nis shut."', "lines 3 to 4: the text is not valid utf-8"),
        (b'b,"It is shut,\nthe caf\xe9."', "lines 3 to 4: the text is not valid utf-8"),
        (b"b," + b"long " * 50, "line 3: the line is over the limit"),
        (b'b,"' + b"long " * 50 + b'\nand longer."', "lines 3 to 4: the line is over the limit"),
    ],
)
def test_a_bad_line_costs_only_its_row(monkeypatch, load, row, place):
    monkeypatch.setattr(limits, "DOCUMENT_SIZE", 100)
    data = b"id,text\na,Bread needs flour.\n%b\nc,Oil the chain.\nd,Tides turn.\n" % row
    documents, (error,) = load(data, "a.csv", encoding="utf-8")
    assert [document.id for document in documents] == ["a", "c", "d"]
    assert error.startswith(f"a.csv: {place}")
