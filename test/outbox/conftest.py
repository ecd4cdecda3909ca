import pytest

from test.support.receivers import HttpReceiver


@pytest.fixture
def http():
    with HttpReceiver() as receiver:
        yield receiver
