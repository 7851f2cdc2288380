import pytest

from server.hosting import hosted


@pytest.fixture
def host():
    with hosted() as host:
        yield host
