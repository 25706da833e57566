import pytest

from p import square


@pytest.fixture
def set_up():
    assert square(3) == 9


@pytest.fixture(scope="class")
def torn_down():
    yield
    assert square(3) == 9
