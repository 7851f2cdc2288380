import pytest

from server.hosting import hosted, seeded, served


@pytest.fixture(scope="module")
def shared_host():
    with hosted() as host:
        yield host


@pytest.fixture
def host(shared_host):
    """A server whose deals do not depend on which tests used it before."""
    with seeded(1):
        yield shared_host


@pytest.fixture
def own_host():
    """A server with no other tables."""
    with hosted() as host:
        yield host


@pytest.fixture(scope="session")
def process_host():
    """`cardrules serve` itself, in a process that the tests share."""
    with served(":memory:", "--allow-origin", "https://friend.example:443") as host:
        yield host


@pytest.fixture
def db(tmp_path):
    return tmp_path / "tables.db"
