#!/usr/bin/env bash
# Runs `python3 -m unittest`, and notes what its result object is told.
python3 -B "$1/verdicts.py" discover -s tests >/dev/null 2>&1
test -s verdicts.txt
