from email.message import EmailMessage

import pytest
from layouts import parts

from subtopic.errors import SubtopicWarning

TEXT = "The north pier closes on Monday."


def message(text=TEXT, **options):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "码头 Pier", "ann@example.com"
    mail["Date"] = "Mon, 02 Mar 2026 09:30:00 +0100"
    mail.set_content(text, **options)
    return mail


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(
    ("charset", "text"), [("utf-8", "北码头周一关闭。"), ("cp1250", "Molo zamknięte.")]
)
def test_a_message_is_decoded_and_titled_by_its_subject(only, transfer, charset, text):
    document = only(bytes(message(text, cte=transfer, charset=charset)), "a.eml")
    assert document.text == text
    assert document.metadata == {
        "title": "码头 Pier",
        "from": "ann@example.com",
        "date": "2026-03-02T09:30:00+01:00",
    }


def test_a_space_after_the_transfer_encoding_does_no_harm(only):
    assert only(bytes(message(cte="base64")).replace(b"base64", b"base64 "), "a.eml").text == TEXT


def test_gbk_is_read_under_the_name_gb2312(only):
    data = bytes(message("朱镕基", charset="gbk", cte="base64")).replace(b"gbk", b"gb2312")
    assert only(data, "a.eml").text == "朱镕基"


def test_one_of_two_alternatives_is_read_and_html_only_for_its_tables(only):
    mail = message()
    mail.add_alternative(f"<p><b>{TEXT}</b> Really.</p>", subtype="html")
    assert only(bytes(mail), "a.eml").text == TEXT
    mail = message("Pier Day North Monday")
    mail.add_alternative(
        "<table><tr><td>Pier<td>Day<tr><td>North<td>Monday</table>", subtype="html"
    )
    assert parts(only(bytes(mail), "a.eml"))[0] == ("table", "Pier\tDay\nNorth\tMonday")


def test_attachments_are_named_and_the_text_around_them_is_read(only):
    mail = message()
    mail.add_attachment(b"%PDF", "application", "pdf", filename="plan.pdf")
    mail.add_attachment("See you there.", disposition="inline")
    with pytest.warns(SubtopicWarning, match="attachments .'plan.pdf'"):
        assert only(bytes(mail), "a.eml").text == f"{TEXT}\n\nSee you there."


def test_flowed_lines_are_joined(only):
    mail = message("The north pier \ncloses on Monday.", params={"format": "flowed"})
    assert only(bytes(mail), "a.eml").text == TEXT


def test_what_cannot_be_read_is_named(refusal):
    assert "encrypted" in refusal("Content-Type: application/pkcs7-mime\n\nMIIB", "a.eml")
    assert "no headers" in refusal(TEXT, "a.eml")
    assert "--encoding" in refusal(b"Content-Type: text/plain; charset=utf-8\n\ncaf\xe9", "a.eml")
