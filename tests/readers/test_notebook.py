import json

import pytest
from layouts import anchors, headings, paragraphs
from nbformat import v3, v4

from subtopic.errors import SubtopicWarning


def test_cells_and_printed_outputs_are_read_in_order(only):
    outputs = [
        v4.new_output("stream", text="10%\r100%\n\x1b[31mdone\x1b[0m\n"),
        v4.new_output("display_data", {"image/png": "AAAA", "text/plain": "<Figure size 9x9>"}),
        v4.new_output("execute_result", {"text/html": "<b>4</b>", "text/plain": "4"}),
    ]
    cells = [
        v4.new_raw_cell("---\ntitle: Lab\n---"),
        v4.new_markdown_cell("# First Step\n\n```\nleft open"),
        v4.new_code_cell("# no heading\n\nprint('```')", outputs=outputs),
        v4.new_code_cell(""),
        v4.new_markdown_cell("## Last\nThe end."),
    ]
    notebook = v4.new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})
    for name in ("a.ipynb", "piped"):
        with pytest.warns(SubtopicWarning, match="outputs that have no plain text.* in cells 3"):
            document = only(v4.writes(notebook), name)
        assert paragraphs(document)[1:] == [
            *("# First Step", "```\nleft open", "````python\n# no heading\n\nprint('```')\n````"),
            *("```\n100%\ndone\n```", "```\n4\n```", "## Last", "The end."),
        ]
    assert document.metadata == {"title": "Lab"}
    assert anchors(document) == [("First-Step", "# First Step"), ("Last", "## Last")]


def test_an_old_notebook_is_read(only):
    sheet = v3.new_worksheet(cells=[v3.new_heading_cell("Old", 2), v3.new_code_cell("a = 1")])
    document = only(v3.writes_json(v3.new_notebook(worksheets=[sheet])), "a.ipynb")
    assert headings(document) == [(2, "Old")] and "a = 1" in document.text


@pytest.mark.parametrize("content", ["{", "[]", json.dumps({"nbformat": 4, "cells": [{}]})])
def test_a_damaged_notebook_is_refused(refusal, content):
    assert "is not a notebook" in refusal(content, "a.ipynb")
