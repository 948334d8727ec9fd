import sys

import httpx
import pytest
from browsing import visit
from chat import chat_server, cutting_at, numbers_in
from serving import served

# As on a Windows machine whose registry calls scripts plain text. Every test of the page meets it.
ON_ODD_WINDOWS = (
    "import mimetypes; mimetypes.add_type('text/plain', '.js'); import subtopic.cli as c; c.main()"
)


@pytest.fixture(scope="session")
def language_model():
    """It cuts at 2 and 7, as no offline method would."""
    cut = cutting_at(2, 7)
    with chat_server(lambda prompt: cut(prompt) if numbers_in(prompt) else "{}") as mock:
        yield mock


@pytest.fixture(scope="session")
def address(language_model):
    command = [sys.executable, "-P", "-c", ON_ODD_WINDOWS]
    with served(*language_model.flags, command=command) as (address, _):
        yield address


@pytest.fixture
def prompts(address, language_model):
    """The requests that reach the language model during the test."""
    language_model.requests.clear()
    return language_model.requests


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def page(browser, address):
    with visit(browser, address) as page:
        yield page
