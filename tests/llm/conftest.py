import pytest
from chat import KEY, chat_server


@pytest.fixture
def server(monkeypatch):
    """A `chat_server` whose `pauses` lists the waits between tries, which take no time."""
    with chat_server() as mock:
        mock.pauses = []
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setattr("urllib3.util.retry.time", Clock(mock.pauses))
        yield mock


class Clock:
    def __init__(self, pauses):
        self.sleep = pauses.append

    def time(self):
        return 1_445_412_450  # Wed, 21 Oct 2015 07:27:30 GMT
