import unittest

from words import count_words


class Words(unittest.TestCase):
    def test_one_word(self):
        self.assertEqual(count_words("tea"), {"tea": 1})

    def test_repeats(self):
        """A word that comes twice"""
        self.assertEqual(count_words("tea or tea"), {"tea": 2, "or": 1})

    def test_capitals(self):
        self.assertEqual(count_words("Tea tea"), {"tea": 2})
