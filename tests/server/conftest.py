import pytest

from server.hosting import hosted, seeded


@pytest.fixture(scope="module")
def shared_host():
    with hosted() as host:
        yield host


@pytest.fixture
def host(shared_host):
    """A referee whose deals do not depend on which tests used it before."""
    with seeded(1):
        yield shared_host


@pytest.fixture
def own_host():
    """A referee with no other tables."""
    with hosted() as host:
        yield host
