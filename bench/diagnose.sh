#!/bin/sh
# Diagnoses the wrong programs in grader/tests/slips, as one class for each language with its correct programs as classmates.
# Prints how many get a fix, what a trial costs, and the time for each wrong program. A trial is one run of a candidate change.
# Usage: bench/diagnose.sh [c] [cpp] [py] [java] [rs]
#   GRADER  the binary to time (a fresh release build)
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- c cpp py java rs
slips=$PWD/grader/tests/slips
[ -n "${GRADER:-}" ] || cargo build --quiet --release -p grader
grader=$(realpath "${GRADER:-${CARGO_TARGET_DIR:-target}/release/grader}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

printf '%-8s %6s %6s %6s %9s %18s %20s\n' language wrong fixed share trials 'microseconds/trial' 'seconds/wrong program'
for extension; do
    wrong=0
    for answer in "$slips"/*/answers/*."$extension"; do
        [ -f "$answer" ] || { echo "$0: $extension is not c, cpp, py, java or rs" >&2 && exit 2; }
        problem=$(basename "${answer%/answers/*}")
        student=$extension/$problem-$(basename "$answer" ".$extension")
        mkdir -p "$student"
        cp "$answer" "$student/$problem.$extension"
        case $answer in */wrong--*) wrong=$((wrong + 1)) ;; esac
    done
    start=$(date +%s)
    : >trials.log
    GRADER_TRIAL_LOG=$work/trials.log "$grader" grade "$slips" "$extension" --out "out-$extension" --jobs 1 >grade.log 2>&1 ||
        { cat grade.log >&2 && exit 1; }
    fixed=$(find "out-$extension" -path '*/suggested-fixes/*' -type f | wc -l)
    # The models are in several languages, and their trials are left out.
    awk -v extension="$extension" -v wrong="$wrong" -v fixed="$fixed" -v seconds=$(($(date +%s) - start)) '
        BEGIN { name["c"] = "c"; name["cpp"] = "c++"; name["py"] = "python"; name["java"] = "java"; name["rs"] = "rust" }
        $1 == name[extension] { trials += $2; time += $3 }
        END { printf "%-8s %6d %6d %5.0f%% %9d %18.0f %20.1f\n", name[extension], wrong, fixed, 100 * fixed / wrong,
                     trials, trials ? 1e6 * time / trials : 0, seconds / wrong }' trials.log
done
