"""Fails unless every file that is named compiles, with no warning."""

import _warnings
import sys

_warnings.filters.insert(0, ("error", None, Warning, None, 0))
for name in sys.argv[1:]:
    with open(name, "rb") as source:
        compile(source.read(), name, "exec", dont_inherit=True)
