import pytest

from tests.console.driving import console_alone

TOKEN = "an-invented-token-for-tests"


@pytest.fixture(scope="package")
def console(tmp_path_factory):
    """A console whose Kafka and Redis are down."""
    with console_alone(tmp_path_factory.mktemp("console")) as running:
        yield running


@pytest.fixture(scope="package")
def locked(tmp_path_factory):
    with console_alone(tmp_path_factory.mktemp("locked"), PANJUE_CONSOLE_TOKEN=TOKEN) as running:
        running.token = TOKEN
        yield running
