"""The warnings that name what a reader left out. Each kind has its own code."""

from collections import defaultdict

from subtopic.errors import note, warn

# Each is given `count`, the number of distinct examples, and the first few of them as `examples`.
_TEMPLATES = {
    "left_out_attachments": "left out the attachments ({examples}). Save them as files to read "
    "them.",
    "left_out_characters": "left out characters that are not in the file's code page. Save it as "
    ".docx.",
    "left_out_charts": "left out the data of charts. Copy into the text whatever is needed.",
    "left_out_comments": "left out the comments. Copy into the text whatever is needed.",
    "left_out_equations": "left out the equations. Save the file as .docx to keep them.",
    "left_out_fonts": "on some pages ({examples}) a font does not say which characters it draws, "
    "so those are missing. If they matter, run OCR on the file first.",
    "left_out_forms": "left out the fields of forms. Copy into the text whatever is needed.",
    "left_out_headers": "left out the page headers and footers ({examples}).",
    "left_out_hidden_slides": "left out the hidden slides ({examples}). Unhide any that is needed.",
    "left_out_inserted_file": "left out an inserted file. Save the document in Word to merge it.",
    "left_out_missing_pages": "left out {count} of its pages, which are not in the file "
    "({examples}). Get a whole copy.",
    "left_out_objects": "left out the embedded objects, such as charts or old equations. Copy "
    "into the text whatever is needed.",
    "left_out_outputs": "left out the outputs that have no plain text, such as pictures and "
    "widgets, in cells {examples}.",
    "left_out_pictures": "some pages have pictures but no text ({examples}), or hardly any. If "
    "they are scanned, run OCR on the file first.",
    "left_out_ruby": "left out the pronunciation guides.",
    "left_out_symbols": "left out symbols in the font {examples}. Type them in an ordinary font.",
    "left_out_tables": "on some pages ({examples}) a table is only a picture. Convert the file "
    "again with table recognition on.",
    "left_out_watermark": "left out the watermark ({examples}).",
}
_EXAMPLES = 8
_LONGEST_EXAMPLE = 60


class Omissions:
    """Collects what is left out of one file, to report each kind once."""

    def __init__(self) -> None:
        self._examples: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, code: str, *examples: str | int) -> None:
        """Record an omission. An example is a page's number, or words to quote."""
        self._examples[code].update(dict.fromkeys(map(_quoted, examples)))

    def report(self, source: str, *, routine: bool = False) -> None:
        """Give a warning for each kind, or a note if the omissions are `routine`."""
        for code, examples in self._examples.items():
            shown = ", ".join(list(examples)[:_EXAMPLES]) + ", ..." * (len(examples) > _EXAMPLES)
            (note if routine else warn)(
                code, _TEMPLATES[code], source=source, count=len(examples), examples=shown
            )


def _quoted(example: str | int) -> str:
    if isinstance(example, int):
        return str(example)
    return repr(" ".join(example.split())[:_LONGEST_EXAMPLE])
