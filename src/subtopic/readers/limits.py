"""How much is read before an input is refused. docs/formats.md states the same figures."""

from subtopic.errors import InputError

MB = 1_000_000

# Bytes of a text file; characters of a line, a cell, or the text taken out of another format.
DOCUMENT_SIZE = 50 * MB
BINARY_FILE_SIZE = 500 * MB
UNPACKED_SIZE = 200 * MB
WORD_MARKUP_SIZE = 50 * MB
SHEET_CELLS = 20_000_000
SHEET_TEXT_PER_BYTE = 20  # a large workbook may hold more than DOCUMENT_SIZE
PARSER_MEMORY = 1500 * MB
PARSER_SECONDS, PARSER_SECONDS_PER_MB = 10, 60
REPEATED_SIZE = 1_000_000  # characters and cells that an OpenDocument text's tables repeat
# Each costs a parser up to a kilobyte, however short it is.
PIECES = 1_000_000  # a document's paragraphs, a source's filled lines, a web page's tags
MARKUP_PIECES = 2_000_000  # Markdown's tokens, an office file's tags, RTF's control words
JSON_DEPTH = 100
FRONT_MATTER_SIZE = 100_000  # characters


def too_large(what: str, limit: int = DOCUMENT_SIZE) -> InputError:
    return InputError(
        "too_large",
        "{what} is over the limit of {megabytes} MB. Split it into smaller parts.",
        what=what,
        megabytes=limit // MB,
    )


def check_pieces(count: int, limit: int) -> None:
    if count > limit:
        raise InputError(
            "too_large",
            "it is over the limit of {count:,} elements, such as lines, tags or cells. "
            "Split it into smaller parts.",
            count=limit,
        )


def too_many_cells() -> InputError:
    return InputError(
        "too_large",
        "a table is over the limit of {cells:,} cells. "
        "Delete stray cells far from the rest, or save it as CSV.",
        cells=SHEET_CELLS,
    )
