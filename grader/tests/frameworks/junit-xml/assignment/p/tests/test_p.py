import pytest
from p import square


class TestSmall:
    def test_square(self):
        assert square(2) == 4


class TestLarge:
    def test_square(self):
        assert square(30) == 900


@pytest.mark.parametrize("x", [0, 3])
def test_each(x):
    assert square(x) == x**2


@pytest.mark.skip
def test_skipped():
    assert False


@pytest.mark.xfail(strict=True)
def test_known():
    assert square(5) == 10


@pytest.fixture
def checked_after():
    yield
    assert square(4) == 16


def test_fails_in_teardown(checked_after):
    assert square(0) == 0
