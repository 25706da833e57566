# Each test case has a process of its own, as under CTest. Debian's library has Catch2's `main`.
set -eu
[ -e ../tests.o ] || sed 1d tests/p_test.cpp | c++ -x c++ -c - -o ../tests.o
c++ -Dmain=own_main p.cpp ../tests.o -lCatch2WithMain -o runner
# A test case that may fail cannot cost anything.
{ ./runner --list-test-names-only '~[!mayfail]~[.]' || true; } | while read -r name; do
    # shellcheck disable=SC2001
    if ./runner "$(sed 's/[][,"]/\\&/g; s/^si\*$/[star]/' <<< "$name")" > log 2>&1 && ! grep -q 'No test' log; then
        echo "passed $name"
    else
        echo "failed $name"
    fi
done > verdicts.txt
