"""Writes verdicts.txt from the groups of pytest's closing summary."""

import re
from collections import Counter

# pytest accepts these as expected failures, and would reject them if they went otherwise.
MUST_FAIL = ("test_must_fail", "test_must_raise", "test_expected_failure")
tests = []


def pytest_collection_finish(session):
    tests.extend(session.items)


def pytest_terminal_summary(terminalreporter):
    def among(*groups):
        return {it.nodeid for group in groups for it in terminalreporter.stats.get(group, [])}

    places = Counter()
    with open("verdicts.txt", "w") as file:
        for test in tests:
            if test.nodeid in among("failed", "error"):
                verdict = "failed"
            elif test.nodeid in among("passed") or test.name in MUST_FAIL:
                verdict = "passed"
            else:
                verdict = "skipped"
            name = re.sub(r"0x\w+", "0x", test.name)
            if test.originalname == "test_random":
                places["test_random"] += 1
                name = f"test_random[#{places['test_random']}]"
            print(verdict, name, file=file)
