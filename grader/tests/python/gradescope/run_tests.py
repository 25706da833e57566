import unittest

from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

with open("/autograder/results/results.json", "w") as results:
    runner = JSONTestRunner(stream=results, stdout_visibility="visible", visibility="after_published")
    runner.run(unittest.defaultTestLoader.discover("tests"))
