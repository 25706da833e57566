import unittest

from words import count_words


class More(unittest.TestCase):
    def test_nothing(self):
        self.assertEqual(count_words(""), {})

    def test_two_spaces(self):
        self.assertEqual(count_words("milk  sugar"), {"milk": 1, "sugar": 1})
