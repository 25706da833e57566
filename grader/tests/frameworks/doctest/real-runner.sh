#!/usr/bin/env bash
python3 -B "$1/verdicts.py" >/dev/null 2>&1
