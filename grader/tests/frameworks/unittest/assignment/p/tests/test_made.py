import random
import unittest

from p import square


def setUpModule():
    assert square(0) == 0


class Square(unittest.TestCase):
    def __init__(self, name="runTest", given=0):
        super().__init__(name)
        self.given = given

    def runTest(self):
        self.assertEqual(square(self.given), self.given**2)


def load_tests(loader, tests, pattern):
    return unittest.TestSuite(Square("runTest", n) for n in (3, random.randint(5, 99), 2))
