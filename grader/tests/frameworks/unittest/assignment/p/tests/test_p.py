import unittest
from unittest import mock

import p
from p import collect, square


class Plain(unittest.TestCase):
    def test_right(self):
        self.assertEqual(square(2), 4)

    def test_wrong(self):
        self.assertEqual(square(3), 9)

    def test_error(self):
        self.assertEqual(1 / (square(3) - 6), 1 / 3)

    @unittest.skip("later")
    def test_skipped(self):
        self.fail()

    def test_skipped_for_some(self):
        if square(3) == 6:
            self.skipTest("not yet")

    @unittest.expectedFailure
    def test_must_fail(self):
        self.assertEqual(square(3), 6)

    def test_subtests(self):
        for n in (0, 2, 5, 7):
            with self.subTest(n=n):
                self.assertEqual(square(n), n**2)

    def test_skipped_subtest(self):
        with self.subTest("first"):
            self.skipTest("not this one")
        self.assertEqual(square(4), 16)

    def test_cleanup(self):
        self.addCleanup(lambda: self.assertEqual(square(3), 9))

    def test_mocks(self):
        with mock.patch("builtins.input", return_value="2"), mock.patch("p.square") as fake:
            p.square(input())
        fake.assert_called_once_with(mock.ANY)


class SameName(unittest.TestCase):
    def test_right(self):
        self.assertEqual(square(5), 25)


class State(unittest.TestCase):
    def test_first(self):
        self.assertEqual(collect(1), [1])

    def test_second(self):
        self.assertEqual(collect(2), [2])


class SetUp(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        assert square(3) == 9

    def test_after_setup(self):
        pass


class TearDown(unittest.TestCase):
    @classmethod
    def tearDownClass(cls):
        assert square(3) == 9

    def test_early(self):
        pass

    def test_last(self):
        pass


@unittest.skip("later")
class Skipped(unittest.TestCase):
    def test_in_skipped_class(self):
        self.fail()
