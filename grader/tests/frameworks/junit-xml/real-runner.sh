# pytest's own summary is what its XML stands for. The last word on a test counts.
python3 -m pytest -v -p no:cacheprovider tests | awk '$1 ~ /^tests.*::/ && $2 ~ /^[A-Z]+$/ {
    name = $1
    sub(/^tests\/test_p.py::/, "", name)
    if (sub(/::/, ".", name)) name = "tests.test_p." name
    verdicts[name] = $2 ~ /^(PASSED|XFAIL)$/ ? "passed" : $2 == "SKIPPED" ? "skipped" : "failed"
} END { for (name in verdicts) print verdicts[name], name }' > verdicts.txt
