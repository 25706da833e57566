#!/bin/sh
# Times `grader grade` against an unconfined shell loop of cc, timeout and diff, on the same class and cases.
# Usage: bench/class.sh [ASSIGNMENT]...
# Needs GNU time. check50 is timed too if it is on PATH. The class is made from the test corpus, right and wrong.
#   STUDENTS  the size of the class (200)     JOBS    how many at once (one for each core)
#   LARGE     also grade a class of this size GRADER  the binary to time (a fresh release build)
#   ONLY      the rows to measure besides the loop (rerun sanitize check50)
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- cs1312-hw9 cs113-hw4
students=${STUDENTS:-200}
jobs=${JOBS:-$(nproc)}
corpus=$PWD/grader/tests/corpus
[ -n "${GRADER:-}" ] || cargo build --quiet --release -p grader
grader=$(realpath "${GRADER:-${CARGO_TARGET_DIR:-target}/release/grader}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

wanted() {
    case " ${ONLY-rerun sanitize check50} " in *" $1 "*) ;; *) return 1 ;; esac
}

# make_class FOLDER COUNT: each file ends in a comment of its own, so that no two students share a result.
make_class() {
    for problem in $problems; do
        file=$(basename hw/"$problem"/solution/*.c)
        find "$corpus/$assignment/$problem" -name '*.c' | sort |
            awk -v count="$2" '{ file[NR] = $0 } END { for (i = 0; i < count; i++) print i, file[i * 7919 % NR + 1] }' |
            while read -r number source; do
                mkdir -p "$1/sample-$number"
                { cat "$source"; echo "/* $number */"; } >"$1/sample-$number/$file"
            done
    done
}

# Writes one.sh, which grades the student that it is given. Every command in it is written out beforehand.
make_loop() {
    library=
    if [ -d hw/library ]; then
        (cd hw/library && cc -c ./*.c)
        library="-I$work/hw/library $work/hw/library/*.o"
    fi
    : >steps
    for problem in $problems; do
        echo "$problem;;cc -std=gnu17 -w -fpermissive $(basename hw/"$problem"/solution/*.c) $library -lm -o $problem" >>steps
        for out in "$work/hw/$problem"/cases/*.out; do
            case=${out%.out}
            in=/dev/null && [ ! -f "$case.in" ] || in=$case.in
            folder=. && [ ! -d "$case.files" ] || folder=$case.files
            run="timeout 2 \"\$here/$problem\" $(cat "$case.args" 2>/dev/null || true) <$in"
            if [ -d "$case.outfiles" ]; then
                echo "$problem;x;cd \"\$here\" && $run >/dev/null && diff turtle.svg $case.outfiles/turtle.svg"
            else
                echo "$problem;x;cd $folder && $run | diff -Z - $out"
            fi >>steps
        done
    done
    # shellcheck disable=SC2016
    awk -F';' 'BEGIN { print "cd \"$1\"; here=$PWD" } { print ($2 ? "" : "cd \"$here\"; ") $3 " >/dev/null 2>&1; echo $?" }' steps >one.sh
}

# The same commands as checks, each depending on its problem's build.
make_checks() {
    mkdir checks
    echo 'check50: true' >checks/.cs50.yml
    awk -F';' 'BEGIN { print "import check50" } {
        printf "@check50.check(%s)\ndef %s():\n", ($2 ? $1 : ""), ($2 ? "case" NR : $1)
        printf "    \"step %d\"\n    check50.run(\047here=$PWD; %s\047).exit(0)\n", NR, $3
    }' steps >checks/__init__.py
}

# clock FILE COMMAND: adds the command's times to FILE.
clock() {
    /usr/bin/time -a -o "$1" -f '%e %U %S %M' sh -c "$2" >log 2>&1 || { cat log >&2 && exit 1; }
}

# report NAME SCALE FILE: prints the fastest time, scaled to the whole class, and its ratio to the loop's.
report() {
    sort -n "$3" | awk -v name="$1" -v scale="$2" -v loop="$(sort -n loop.txt | head -n 1 | cut -d ' ' -f 1)" 'NR == 1 {
        printf "  %-44s %7.2f s  %6.3f x the loop  (CPU %.1f s, peak %d MB)\n", name, $1 * scale, $1 * scale / loop, ($2 + $3) * scale, $4 / 1024
    }'
}

# measure NAME SCALE COMMAND
measure() {
    rm -f once.txt
    clock once.txt "$3"
    report "$1" "$2" once.txt
}

for assignment in "$@"; do
    rm -rf ./*
    "$grader" new hw --from "$assignment" >/dev/null
    # The loop has no fresh cases, so the grader gets none either.
    rm -r hw/*/generator
    sed -i '/^fresh_cases/d' hw/assignment.toml
    problems=$(ls "$corpus/$assignment")
    make_class class "$students"
    cp -r class copy
    make_loop
    grade="$grader grade hw --jobs $jobs"

    echo "$assignment: $students students, $(grep -c ';x;' steps) cases each, $jobs jobs"
    # These two are close, so they take turns.
    for _ in 1 2 3; do
        rm -rf quick
        clock loop.txt "ls -d $work/copy/* | xargs -n 1 -P $jobs sh one.sh"
        clock quick.txt "$grade class --out quick --no-sanitize"
    done
    report 'shell loop' 1 loop.txt
    report 'grade --no-sanitize' 1 quick.txt
    ! wanted rerun || measure 'the same again, unchanged' 1 "$grade class --out quick --no-sanitize"
    ! wanted sanitize || measure 'grade' 1 "$grade class --out full"
    if wanted check50 && command -v check50 >/dev/null; then
        make_checks
        measure 'check50, from a tenth of the class' 10 "ls -d $work/class/* | awk 'NR % 10 == 0' |
            xargs -I{} -P $jobs sh -c 'cd {} && check50 --dev $work/checks -o json | grep -q \"passed.: true\"'"
    fi
    if [ -n "${LARGE:-}" ]; then
        make_class large "$LARGE"
        measure "$LARGE students, for each $students" "$(echo "$students $LARGE" | awk '{ print $1 / $2 }')" \
            "$grade large --out big --no-sanitize"
    fi
done
