"""Has doctest find the model's examples, and run them with the program's functions."""

import doctest
import math
import sys

sys.path.insert(0, ".")
import p
import solution.p

with open("verdicts.txt", "w") as file:
    for test in doctest.DocTestFinder().find(solution.p, "p"):
        test.globs = {"math": math, **vars(p)}
        is_run = not all(it.options.get(doctest.SKIP) for it in test.examples)
        failed, _ = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
        print("failed" if failed else "passed" if is_run else "skipped", test.name.removeprefix("p."), file=file)
