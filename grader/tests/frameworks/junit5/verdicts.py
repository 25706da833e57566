"""Prints the verdicts in the XML reports of JUnit's console launcher."""

import re
import sys
from xml.etree import ElementTree

for report in sys.argv[1:]:
    # A report is in no order, and an outer class's tests run first.
    tests = ElementTree.parse(report).iter("testcase")
    for test in sorted(tests, key=lambda test: test.attrib["classname"]):
        told = {child.tag for child in test}
        verdict = "failed" if told & {"failure", "error"} else "skipped" if "skipped" in told else "passed"
        name = re.sub(r"\(.*\)", "", test.attrib["name"])
        # A generator that failed stands here in place of its tests.
        if name != "failsToProvide":
            print(verdict, name)
