import sys
import unicodedata

from subtopic.writers.safe import encodable, one_line, printable

EVERYTHING = "".join(map(chr, range(sys.maxunicode + 1)))


def test_no_control_but_tab_and_newline_is_printable():
    kept = {c for c in printable(EVERYTHING) if unicodedata.category(c) in ("Cc", "Cs")}
    assert kept == {"\t", "\n"}


def test_a_carriage_return_stays_only_as_part_of_a_line_end():
    assert printable("one\r\ntwo\rthree") == "one\r\ntwo three"


def test_marks_that_reorder_a_line_are_replaced():
    assert printable("a\u202egpj.exe") == "a\ufffdgpj.exe"


def test_real_writing_is_untouched():
    text = "中文 café 👩\u200d👩\u200d👧 می\u200cخواهم 𠮷\tend\n"
    assert printable(text) == text


def test_encodable_changes_only_surrogates():
    assert encodable("a\ud800\x1b𠮷") == "a\ufffd\x1b𠮷"


def test_one_line():
    assert one_line(" a\n\tb\u2028c\x1b[2J ") == "a b c\ufffd[2J"
