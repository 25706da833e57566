#!/bin/sh
# Times a term's first run, and then a run in which nothing has changed.
#   STUDENTS (500)    ASSIGNMENTS (12)    GRADER  the binary to time (a fresh release build)
set -eu
cd "$(dirname "$0")/.."
[ -n "${GRADER:-}" ] || cargo build --quiet --release -p grader
grader=$(realpath "${GRADER:-${CARGO_TARGET_DIR:-target}/release/grader}")
answers=$PWD/grader/tests/slips/stats
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

mkdir hw in
cp -r "$answers" hw/
printf '%s\n' 'format = 1' '[[problem]]' 'name = "stats"' 'points = 10' 'language = ["c", "c++", "rust", "python", "java"]' >hw/assignment.toml
echo student,name >roster.csv
# Identical programs are graded once, which shortens only the first run.
for student in $(seq "${STUDENTS:-500}"); do
    mkdir "in/sample-$student"
    cp "$answers"/answers/correct--*.c "in/sample-$student/stats.c"
    echo "sample-$student,Sample $student" >>roster.csv
done
printf '%s\n' 'format = 1' 'roster = "roster.csv"' 'late_days = 3' 'drop_lowest = 1' '[late]' 'penalty_per_day = 10' >course.toml
for number in $(seq "${ASSIGNMENTS:-12}"); do
    cp -r hw "hw$number"
    cp -r in "in$number"
    printf '%s\n' '[[assignment]]' "path = 'hw$number'" "submissions = 'in$number'" "due = '$((2000 + number))-01-01 UTC'" >>course.toml
done

for run in first unchanged; do
    start=$(date +%s%N)
    "$grader" course . >/dev/null
    echo "$run $(($(date +%s%N) - start))"
done | awk '{ if (NR == 1) first = $2; printf "%-9s run: %6.2f s, %.2f of the first\n", $1, $2 / 1e9, $2 / first }'
