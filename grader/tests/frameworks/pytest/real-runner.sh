#!/usr/bin/env bash
# Runs pytest, with a plugin that notes its reports.
PYTHONPATH=$1 python3 -B -m pytest -p verdicts -p no:cacheprovider tests >/dev/null 2>&1
test -s verdicts.txt
