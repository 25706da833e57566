"""`python3 -m unittest`, which also writes verdicts.txt from the lists of its result."""

import os
import sys
import unittest


class Result(unittest.TextTestResult):
    ended = []

    def stopTest(self, test):
        super().stopTest(test)
        self.ended.append(test)

    def addError(self, test, err):
        # A teardown's error belongs to no test. The grader gives it to the last, as pytest does.
        super().addError(self.ended[-1] if str(test).startswith("tearDown") else test, err)


class Runner(unittest.TextTestRunner):
    resultclass = Result


sys.path.insert(0, os.getcwd())
result = unittest.main(None, testRunner=Runner, exit=False).result
failed = [getattr(it, "test_case", it) for it, _ in result.failures + result.errors]
failed = {id(it) for it in failed + result.unexpectedSuccesses}
skipped = {id(it) for it, _ in result.skipped}
with open("verdicts.txt", "w") as file:
    for test in result.ended:
        verdict = "failed" if id(test) in failed else "skipped" if id(test) in skipped else "passed"
        print(verdict, test.id().rsplit(".", 1)[-1], file=file)
