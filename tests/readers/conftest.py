import pytest
from sample_files import sections_of

from subtopic.errors import Option
from subtopic.readers import read_bytes


@pytest.fixture(params=["english_text", "chinese_text"])
def sections(request):
    return sections_of(request.getfixturevalue(request.param))


@pytest.fixture(scope="session")
def load():
    """A function from a file's content and name to its documents and its errors' messages."""

    def load(content, name, **options):
        errors = []
        data = content.encode() if isinstance(content, str) else content
        documents = list(read_bytes(data, name, on_error=errors.append, **options))
        return documents, [error.worded(Option.flag) for error in errors]

    return load


@pytest.fixture(scope="session")
def only(load):
    """The same for a file that holds one document and no fault."""

    def only(content, name, **options):
        documents, errors = load(content, name, **options)
        assert (len(documents), errors) == (1, [])
        return documents[0]

    return only


@pytest.fixture(scope="session")
def refusal(load):
    """The same for a file that is refused, in one line that names it."""

    def refusal(content, name, **options):
        documents, (error,) = load(content, name, **options)
        assert not documents
        assert error.startswith(f"{name}: ") and "\n" not in error
        return error

    return refusal
