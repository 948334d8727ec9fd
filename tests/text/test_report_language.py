import pytest

from subtopic import Document
from subtopic.text.report_language import report_language

ENGLISH = "The tide reaches the harbour twice a day."
SIMPLIFIED = "潮水每天两次涌进港口。渔船趁着潮水离开。"
TRADITIONAL = "潮水每天兩次湧進港口。漁船趁著潮水離開。"


@pytest.mark.parametrize(
    ("texts", "language"),
    [
        ([], "en"),
        ([ENGLISH, SIMPLIFIED], "en"),
        ([ENGLISH, SIMPLIFIED, SIMPLIFIED], "zh-Hans"),
        ([TRADITIONAL, "", " \n"], "zh-Hant"),
    ],
)
def test_a_report_follows_most_of_the_texts_that_are_not_blank(texts, language):
    assert report_language(map(Document, texts)) == language
