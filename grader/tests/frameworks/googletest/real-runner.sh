# Each test has a process of its own, as under CTest. All the programs have the same header.
set -eu
[ -e ../tests.o ] || { printf 'extern "C" {\n#include "solution/p.h"\n}\n' > tests/p.h; c++ -I. -c tests/p_test.cpp -o ../tests.o; }
cc -Dmain=own_main -c p.c
c++ p.o ../tests.o -lgtest -pthread -o runner
./runner --gtest_list_tests | awk '/^[^ ]/ { suite = $1 } /^ / { print suite $1 }' | while read -r name; do
    timeout 2 ./runner --gtest_filter="$name" > log 2>&1 || true
    if grep -q '\[       OK \]' log; then
        echo "passed $name"
    elif grep -qE '\[  SKIPPED \]|YOU HAVE . DISABLED' log; then
        echo "skipped $name"
    else
        echo "failed $name"
    fi
done > verdicts.txt
