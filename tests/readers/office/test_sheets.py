import pytest
from layouts import headings, parts
from sample_files import ods, separated, xls, xlsx

from subtopic.readers import read_bytes
from subtopic.readers.tables.names import student_names
from subtopic.readers.tables.numbers import shown

ESSAY = "School should start later, because teenagers need more sleep than adults do."


@pytest.mark.parametrize(
    ("name", "write"), [("a.xlsx", xlsx), ("a.xls", xls), ("a.ods", ods), ("a.csv", separated)]
)
def test_a_sheet_of_figures_is_one_table_under_its_title(only, name, write):
    label = "Boats that were hired out by the day to visitors"
    rows = [
        ["Costs in euros"],
        [],
        ["Boat", 2031, 2030],
        [label, 12, 10],
        [f"{label} abroad", "", 9],
        ["Tern", 7, 8],
    ]
    assert parts(only(write(rows), name)) == [
        ("caption", "Costs in euros"),
        ("table", f"Boat\t2031\t2030\n{label}\t12\t10\n{label} abroad\t\t9\nTern\t7\t8"),
        ("table_header", "Boat\t2031\t2030"),
    ]


def test_a_few_notes_beside_figures_are_no_column_of_texts(only):
    note = "This includes the hire of a spare boat during the refit."
    rows = [["Item", 2031, 2030, "Note"], ["Fuel", 12, 10, note], ["Oil", 7, 9], ["Paint", 3, 4]]
    assert only(xlsx(rows), "a.xlsx").text.endswith(f"{note}\nOil\t7\t9\nPaint\t3\t4")


@pytest.mark.parametrize(
    ("first", "is_header"),
    [
        ("Month,1,2,3", True),
        (",5%,10%,25%", True),
        ("CHF,1.1.31,Added,31.12.31", True),
        ("Fuel,1,2,4", False),
        (",30,20,10", False),
    ],
)
def test_numbers_can_head_columns(only, first, is_header):
    found = dict(parts(only(f"{first}\nOil,7,19,4\nPaint,3,4,8\n", "a.csv")))
    assert found.get("table_header") == (first.replace(",", "\t") if is_header else None)


def test_a_sheet_may_hold_several_tables_with_headers_of_two_rows(only):
    rows = [["", "Fares", "", "Hire"], ["", 2031, 2030, 2031], ["Gull", 1, 2, 3], []]
    rows += [["Pier", "Length"], ["North", 120]]
    document = only(xlsx(rows), "a.xlsx")
    assert [text for role, text in parts(document) if role == "table_header"] == [
        "\tFares\t\tHire\n\t2031\t2030\t2031",
        "Pier\tLength",
    ]
    assert headings(document) == []


def test_cells_read_as_the_sheet_shows_them(case):
    assert case("sparse.xlsx").text == "Bread needs yeast.\r\nTides follow the moon."
    assert case("shown-numbers.xlsx").id == "00042"


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.855, "0%", "86%"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (-1234, "#,##0_);[Red](#,##0)", "(1,234)"),
        (1234567, "#,##0,", "1,235"),
        (5550123, "000-0000", "555-0123"),
        (0.5, "# ?/?", "0.5"),
    ],
)
def test_number_formats(value, number_format, text):
    assert str(shown(value, number_format)) == text


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ({"Timestamp": "2026-03-12", "Name and class": "Ann Lee, 9B"}, "Ann Lee, 9B"),
        ({"Author": "Mark Twain", "Name": "Ann Lee"}, "Ann Lee"),
        ({"Last name, First name": "Lee, Ann"}, "Lee, Ann"),
        ({"Last name": "Lee", "First name": "Ann"}, "Ann Lee"),
        ({"Preferred name": "Annie"}, "Annie"),
        ({"班级+姓名": "七年二班 李安"}, "七年二班 李安"),
        ({"班级": "七年二班", "1、您的姓名：": "李安"}, "李安"),
        ({"Teacher's name": "Mr Wu", "Email Address": "ann@example.org"}, "ann@example.org"),
        ({"Class name": "9B"}, ""),
    ],
)
def test_whose_row_it_is(row, name):
    assert student_names([row]) == [name]


def test_the_author_of_the_set_text_is_no_student():
    assert student_names([{"Author": "Mark Twain"}] * 2) == ["", ""]


def test_namesakes_are_told_apart_by_address_or_by_the_row_that_a_spreadsheet_shows(load):
    rows = [
        {"Name": name, "Email": f"{n}@example.org"} for n, name in enumerate(["Ann", "Ann", "Bo"])
    ]
    assert student_names(rows) == ["Ann (0@example.org)", "Ann (1@example.org)", "Bo"]
    table = separated([["Name", "Essay"], ["Ann", f"{ESSAY}\n\n{ESSAY}"], ["Ann", ESSAY]])
    documents, _ = load(table, "a.csv", roster=True)
    assert [document.id for document in documents] == ["a.csv, row 2", "a.csv, row 3"]


def test_a_link_is_no_essay():
    link = "https://files.example.org/open?id=1a2b3c4d5e6f7a8b9c0d"
    table, errors = xlsx([["Name", "Essay"], ["Ann", link], ["Bo", ESSAY]]), []
    documents = read_bytes(table, "a.xlsx", on_error=errors.append, roster=True)
    assert [document.text for document in documents] == [ESSAY]
    assert [(error.code, error.fields["student"]) for error in errors] == [("link", "Ann")]
