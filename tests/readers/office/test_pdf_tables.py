import pytest
from layouts import headings, paragraphs, parts
from printing import Text, column, printed

HEADER = ("Item", "2031", "2030")


def table(rows, top=600, step=14, lefts=(50, 300, 400, 500)):
    return [
        Text(left, top - step * y, cell)
        for y, row in enumerate(rows)
        for left, cell in zip(lefts, row, strict=False)
        if cell
    ]


def boats(first, after):
    return [(f"Boat {n}", f"1,{n:03}", f"2,{n:03}") for n in range(first, after)]


def lines(rows):
    return "\n".join("\t".join(row).rstrip() for row in rows)


def test_a_table_of_sentences_stays_under_its_heading(case):
    document = case("row-order-table.pdf")
    total = document.text.index("held at the end of the year\t429,000")
    hire, bicycles = document.layout.headings
    assert hire.start < total < bicycles.start
    assert "depends upon\tThe price on the day of hire\n" in document.text


@pytest.mark.parametrize(
    "rows",
    [
        [
            (f"How the deposit on boat {n} is worked out", "It is a tenth of the price of the boat")
            for n in "ABCDEF"
        ],
        [
            (f"本期第{n}类船只押金的确定方法和依据", "按照船只当日价格的十分之一，于月末结清")
            for n in "一二三四五六"
        ],
    ],
)
def test_what_may_be_a_table_keeps_the_order_of_the_file(only, rows):
    assert paragraphs(only(printed(table(rows)), "a.pdf")) == list(map("\t".join, rows))


@pytest.mark.parametrize("step", [14, 20, 30])
@pytest.mark.parametrize("repeated", [False, True])
def test_a_table_keeps_its_header_over_pages(only, repeated, step):
    rows = [[HEADER] * (repeated or not n) + boats(10 * n, 10 * n + 10) for n in range(3)]
    found = parts(only(printed(*(table(page, step=step) for page in rows)), "a.pdf"))
    tables = rows if repeated else [[HEADER, *boats(0, 30)]]
    header = ("table_header", lines([HEADER]))
    assert found == [part for each in tables for part in (("table", lines(each)), header)]


def test_blank_cells_signs_and_labels_keep_figures_under_their_heads(only):
    page = [
        Text(300, 614, "Year ended June 30,"),
        *table([HEADER, ("Revenue:",), ("Fares", "1,200", "1,100"), ("Hire", "", "(30)")]),
        Text(280, 572, "$"),
    ]
    page.insert(-4, page.pop())
    (_, text), (_, header) = parts(only(printed(page), "a.pdf"))
    assert header == "\tYear ended June 30,\nItem\t2031\t2030"
    assert text == f"{header}\nRevenue:\nFares\t$ 1,200\t1,100\nHire\t\t(30)"


def test_a_cell_of_several_lines_stays_in_its_row(only):
    page = [
        *table([("项目", "期末余额", "期初余额")]),
        *(Text(50, 586, "扣除非经常性损益后"), Text(50, 573, "的净利润")),
        *table([("", "2,645", "3,269")], top=580),
        *table([("合计", "3,072", "3,413")], top=558),
    ]
    assert parts(only(printed(page), "a.pdf"))[0][1].split("\n")[1:] == [
        "扣除非经常性损益后的净利润\t2,645\t3,269",
        "合计\t3,072\t3,413",
    ]


def test_a_heading_between_tables_is_in_neither(only):
    sentence = "The ferry company runs four boats across the bay and sells tickets at both piers."
    page = []
    for top, title in ((650, "1. Fares"), (560, "2. Hire")):
        page += column([(title, 10, "Helvetica-Bold"), sentence], top=top)
        page += table([HEADER, *boats(0, 3)], top=top - 30)
    document = only(printed(page), "a.pdf")
    assert headings(document) == [(1, "1. Fares"), (1, "2. Hire")]
    assert [role for role, _ in parts(document)] == ["table", "table_header"] * 2


@pytest.mark.parametrize("marker", ["(a)", "1.", "Ann:", "00:01:05"])
def test_hanging_paragraphs_are_no_table(only, marker):
    rows = [
        (marker, f"The ferry leaves the north pier at {n} and calls at the island.")
        for n in range(4)
    ]
    assert not parts(only(printed(table(rows, lefts=(50, 130))), "a.pdf"))


def test_a_wrapped_date_keeps_its_space_and_a_wrapped_amount_gets_none(only):
    cells = [(200, 600, "May 5,"), (200, 589, "2031"), (300, 600, "May 6,"), (300, 589, "2030")]
    cells += [(50, 570, "Fuel"), (200, 570, "1,200,"), (200, 559, "500"), (300, 570, "900")]
    cells += [(50, 540, "Oil"), (200, 540, "700"), (300, 540, "600")]
    text = only(printed([Text(*cell) for cell in cells]), "a.pdf").text
    assert "May 5, 2031\tMay 6, 2030" in text and "Fuel\t1,200,500\t900" in text
