#!/bin/sh
# Times `grader grade`, with default settings, against an unconfined shell loop on the same class and cases.
# Usage: bench/class.sh [c] [c++] [python] [java] [check]
# It gives the time until the grades are written, and that of all that follows: the check of the class, and findings.
# `check` times one student's check of each built-in problem.
# Needs GNU time. check50 is timed too if it is on PATH. The class is made from the answers in grader/tests/slips.
#   STUDENTS  the size of the class (20)      JOBS    how many at once (one for each core)
#   TURNS     how often each is timed (3)     GRADER  the binary to time (a fresh release build)
#   PROBLEMS  which ones (all eight)          WRONG   if set, a third are wrong, and 2% each hang or do not build
#   LARGE     also grade a class of this size ONLY    the further rows to measure (parts plain rerun check50)
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- c c++ python java check
students=${STUDENTS:-20}
jobs=${JOBS:-$(nproc)}
slips=$PWD/grader/tests/slips
built_in=$PWD/grader/assignments
[ -n "${GRADER:-}" ] || cargo build --quiet --release -p grader
grader=$(realpath "${GRADER:-${CARGO_TARGET_DIR:-target}/release/grader}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

wanted() {
    case " ${ONLY-parts plain rerun check50} " in *" $1 "*) ;; *) return 1 ;; esac
}

# The loop's commands for a language, and a program in it that does nothing.
describe() {
    comment=// run=./program nothing='int main(void) { return 0; }' endless='int main(void) { for (long n = 0;; n++); }'
    case $1 in
    c) file=main.c build='cc -std=gnu17 -w main.c -lm -o program' ;;
    c++) file=main.cpp build='c++ -std=gnu++20 -w main.cpp -o program' ;;
    java)
        file=Main.java build='javac Main.java' run='java Main' nothing='class Main { public static void main(String[] a) {} }'
        endless='class Main { public static void main(String[] a) { for (long n = 0;; n++); } }'
        ;;
    # A version manager's shim would slow the loop down.
    python)
        file=main.py build=true comment='#' nothing=pass run="$(python3 -c 'import sys; print(sys.executable)') main.py"
        endless=$(printf 'n = 0\nwhile True: n += 1')
        ;;
    *) echo "$0: $1 is not c, c++, python, java or check" >&2 && exit 2 ;;
    esac
}

# make_assignment FOLDER: the exercises, each with its correct answer in this language as the model.
make_assignment() {
    mkdir "$1"
    awk -v RS= -v ORS='\n\n' -v wanted="$(echo "$problems" | xargs | tr ' ' '|')" \
        '!/\[\[problem/ || $0 ~ "name = \"(" wanted ")\""' "$slips/assignment.toml" >"$1/assignment.toml"
    for problem in $problems; do
        cp -r "$slips/$problem" "$1"
        rm "$1/$problem"/solution/*
        cp "$slips/$problem"/answers/correct--*."${file#*.}" "$1/$problem/solution/$file"
        rm -r "$1/$problem/answers"
    done
}

# answer ASSIGNMENT PROBLEM NUMBER: prints what that student hands in.
answer() {
    case ${WRONG:+$(($3 % 50)) $(($3 % 3))} in
    '1 '*) echo "$endless" ;;
    '2 '*) sed '0,/)/s///' "$1/$2/solution/$file" ;;
    *' 0')
        find "$slips/$2/answers" -name "wrong--*.${file#*.}" | sort |
            awk -v turn=$(($3 / 3)) '{ all[NR - 1] = $0 } END { print all[turn % NR] }' | xargs cat
        ;;
    *) cat "$1/$2/solution/$file" ;;
    esac
}

# make_class FOLDER COUNT ASSIGNMENT: each answer has a comment of its own so that no two students share a result.
make_class() {
    for problem in $problems; do
        for number in $(seq "$2"); do
            mkdir -p "$1/sample-$number/$problem"
            { answer "$3" "$problem" "$number"; echo "$comment $number"; } >"$1/sample-$number/$problem/$file"
        done
    done
}

# Each line is a problem, `x` for a case, and a command.
list_steps() {
    for problem in $problems; do
        echo "$problem;;$build${WRONG:+ || exit 0}"
        for input in "$work/hw/$problem"/cases/*.in; do
            echo "$problem;x;timeout 2 $run <$input | diff -Z - ${input%.in}.out${WRONG:+ || true}"
        done
    done
}

# Prints a script that takes the steps on its input for the student that it is given.
as_script() {
    # shellcheck disable=SC2016
    awk -F';' 'BEGIN { print "set -e" } $1 != last { print "cd \"$1/" (last = $1) "\"" } { print $3 }'
}

# The same steps as checks, each depending on its problem's build.
make_checks() {
    mkdir checks
    echo 'check50: true' >checks/.cs50.yml
    awk -F';' 'BEGIN { print "import check50" } {
        printf "@check50.check(%s)\ndef %s():\n", ($2 ? $1 : ""), ($2 ? "case" NR : $1)
        printf "    \"step %d\"\n    check50.run(\047cd %s && %s\047).exit(0, timeout=60)\n", NR, $1, $3
    }' steps >checks/__init__.py
}

# clock FILE COMMAND: adds the command's times to FILE.
clock() {
    /usr/bin/time -a -o "$1" -f '%e %M' sh -c "$2" >log 2>&1 || { cat log >&2 && exit 1; }
}

# report NAME SCALE FILE: prints the fastest time, scaled to the whole class, and its ratio to the loop's.
report() {
    sort -n "$3" | awk -v name="$1" -v scale="$2" -v loop="$(sort -n loop.txt | head -n 1 | cut -d ' ' -f 1)" 'NR == 1 {
        printf "  %-52s %7.2f s  %6.3f x the loop\n", name, $1 * scale, $1 * scale / loop
    }'
}

# measure NAME SCALE COMMAND
measure() {
    rm -f once.txt
    clock once.txt "$3"
    report "$1" "$2" once.txt
}

# The same class with programs that do nothing, and cases that expect nothing.
measure_floor() {
    make_assignment idle
    for problem in $problems; do
        echo "$nothing" >"idle/$problem/solution/$file"
        for output in "idle/$problem"/cases/*.out; do : >"$output"; done
    done
    make_class idlers "$students" idle
    measure 'the floor: programs that do nothing' 1 "$grader grade idle idlers --jobs $jobs --no-diagnose --out floor"
}

# The grader's own peak, without its children's, is read while it runs. To save time, each problem keeps one case.
measure_large() {
    for problem in $problems; do
        find "hw/$problem/cases" -type f | sort | tail -n +3 | xargs rm
    done
    make_class large "$LARGE" hw
    "$grader" grade hw large --jobs "$jobs" --out big >log 2>&1 &
    pid=$! peak=0
    while now=$(awk '/^VmHWM/ { print $2 }' "/proc/$pid/status" 2>/dev/null) && [ -n "$now" ]; do
        peak=$now
        sleep 0.05
    done
    wait "$pid"
    echo "  $LARGE students, one case for each problem: at most $((peak / 1024)) MB in the grader"
}

measure_check() {
    echo 'check: the model of one built-in problem, with default settings'
    for model in "$built_in"/cs*/*/solution; do
        folder=${model%/solution}
        problem=${folder##*/} assignment=$(basename "${folder%/*}")
        rm -f once.txt
        for _ in $(seq "${TURNS:-3}"); do
            clock once.txt "$grader check $assignment $model --problem $problem"
        done
        printf '  %-52s %7.2f s\n' "$assignment $problem" "$(sort -n once.txt | head -n 1 | cut -d ' ' -f 1)"
    done
}

problems=${PROBLEMS:-$(sed -n 's/^name = "\(.*\)"/\1/p' "$slips/assignment.toml")}
for language in "$@"; do
    rm -rf ./*
    if [ "$language" = check ]; then
        measure_check
        continue
    fi
    describe "$language"
    make_assignment hw
    make_class class "$students" hw
    cp -r class copy
    list_steps >steps
    as_script <steps >one.sh
    loop="ls -d $work/copy/* | xargs -n 1 -P $jobs sh"
    grade="$grader grade hw class --jobs $jobs --out"

    echo "$language: $students students, $(grep -c ';;' steps) programs and $(grep -c ';x;' steps) cases each, $jobs jobs"
    for _ in $(seq "${TURNS:-3}"); do
        rm -rf out
        clock loop.txt "$loop one.sh"
        # The line that names the class page comes once the grades are written.
        begun=$(date +%s.%N)
        clock all.txt "$grade out | { grep -q '^Open ' && date +%s.%N >written && cat; }"
        awk -v begun="$begun" '{ print $1 - begun }' written >>grade.txt
        paste all.txt grade.txt | awk '{ print $1 - $3 }' >after.txt
    done
    awk -F, -v wrong="${WRONG:-}" 'NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
        { number = substr($1, 8); is_wrong = wrong && (number % 3 == 0 || number % 50 == 1 || number % 50 == 2) }
        is_wrong != ($column["total"] != $column["max"]) { print "a wrong grade: " $0; exit 1 }' out/grades.csv
    report 'shell loop' 1 loop.txt
    report 'grade, until the grades are written' 1 grade.txt
    report 'grade, after that' 1 after.txt
    if wanted parts; then
        grep ';;' steps | as_script >builds.sh
        measure 'the loop, its builds alone' 1 "$loop builds.sh"
        measure_floor
    fi
    ! wanted plain || measure 'grade, with GRADER_SHORTCUTS=never' 1 "GRADER_SHORTCUTS=never $grade plain --no-diagnose"
    ! wanted rerun || measure 'grade again, unchanged' 1 "$grade out"
    if wanted check50 && command -v check50 >/dev/null; then
        make_checks
        measure "check50, from $jobs students" "$((students / jobs))" "ls -d $work/class/* | head -n $jobs |
            xargs -I{} -P $jobs sh -c 'cd {} && check50 --dev $work/checks -o json >$work/checked.\$\$ && ! grep \"passed.: false\" $work/checked.\$\$'"
    fi
    [ -z "${LARGE:-}" ] || measure_large
done
