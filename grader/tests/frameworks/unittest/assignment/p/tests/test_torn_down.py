import unittest

from p import square


def tearDownModule():
    assert square(3) == 9


class Only(unittest.TestCase):
    def test_before_module_teardown(self):
        pass
