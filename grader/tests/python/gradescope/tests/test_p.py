import unittest

from p import double


def decorator(name):
    """Leaves on a test what the decorator of this name in gradescope-utils does."""
    return lambda value: lambda test: setattr(test, f"__{name}__", value) or test


hide_errors, number, visibility = map(decorator, ["hide_errors", "number", "visibility"])


class Double(unittest.TestCase):
    @visibility("visible")
    @number("1.1")
    def test_open(self):
        self.assertEqual(double(4), 8)

    @visibility("visible")
    @hide_errors("Try a large number.")
    def test_quiet(self):
        self.assertEqual(double(70701), 141402)

    def test_unmarked(self):
        self.assertEqual(double(70703), 141406)
