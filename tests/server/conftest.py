import httpx
import pytest
from serving import served


@pytest.fixture(scope="session")
def address():
    with served() as (address, _):
        yield address


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client
