import unittest

from p import collect, square


class Plain(unittest.TestCase):
    def test_right(self):
        self.assertEqual(square(2), 4)

    def test_wrong(self):
        self.assertEqual(square(3), 9)
