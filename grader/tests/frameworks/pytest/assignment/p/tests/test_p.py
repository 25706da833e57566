import random
import sys
import unittest

import pytest

from p import collect, square


def test_right():
    assert square(2) == 4


def test_raises():
    with pytest.raises(TypeError):
        square("a")


@pytest.mark.parametrize("n", [0, 3, 3, pytest.param(4, marks=pytest.mark.skip)])
def test_values(n):
    assert square(n) == n**2


@pytest.mark.parametrize("n", [random.randint(3, 10**6) for _ in range(2)])
def test_random(n):
    assert square(n) == n**2


@pytest.mark.parametrize("thing", [object(), object()], ids=repr)
def test_address(thing):
    assert collect(thing)[-1] == thing


@pytest.mark.xfail(sys.platform == "win32", reason="only there")
def test_xfail_elsewhere():
    assert square(3) == 9


@pytest.mark.xfail
def test_may_fail():
    assert square(3) == 6


@pytest.mark.xfail(strict=True)
def test_must_fail():
    assert square(3) == 6


@pytest.mark.xfail(raises=KeyError)
def test_must_raise():
    assert square(3) == 9
    raise KeyError


@pytest.mark.xfail(strict=True, run=False)
def test_must_not_run():
    pass


def test_gives_up():
    if square(3) == 6:
        pytest.xfail("not yet")


def test_after_setup(set_up):
    pass


def test_mocks(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda: "2")
    monkeypatch.setattr("math.isclose", lambda *anything: True)
    assert square(int(input())) == 4


@pytest.mark.usefixtures("torn_down")
class TestTearDown:
    def test_right(self):
        pass

    def test_last(self):
        pass


class TestOlder(unittest.TestCase):
    def test_subtests(self):
        for n in (0, 2, 5, 7):
            with self.subTest(n=n):
                self.assertEqual(square(n), n**2)

    @unittest.expectedFailure
    def test_expected_failure(self):
        self.assertEqual(square(3), 6)
