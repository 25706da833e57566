#!/bin/sh
# Times hw9-life against life-baseline.c and Golly, and checks that all three count the same cells.
# Then it compares the CPU time of hw4-life and Golly on sparse patterns, and checks that they end with the same cells.
# Usage: bench/life.sh ['SIZE SEED FRACTION STEPS']...
# Needs cc and hyperfine; bgolly is timed if it is installed. Each program's fastest of TURNS turns counts.
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- '1024 5 .5 1000' '4096 5 .5 200' '16384 5 .5 20'
turns=${TURNS:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for program in hw4-life hw9-life; do
    cargo build --quiet --release -p "$program"
    cp "${CARGO_TARGET_DIR:-target}/release/$program" "$work"
done
cp hw4-life/boards/* "$work"
cc -O2 bench/life-baseline.c -o "$work/baseline"
cd "$work"

fail() {
    echo "error: $1" >&2
    exit 1
}

# measure NAME TIMES COMMAND: notes the fastest wall time under NAME, and leaves the output in last.out.
measure() {
    hyperfine --shell=none --runs "$2" --output ./last.out --export-csv run.csv "$3" >log 2>&1 || fail "$(cat log)"
    awk -F, -v name="$1" 'NR == 2 { print name ";" $7 }' run.csv >>results
}

# measure_ours NAME THREADS: to rayon, 0 threads means one for each core.
measure_ours() {
    export RAYON_NUM_THREADS="$2"
    measure "$1" 10 "./hw9-life $arguments"
    cmp -s baseline.out last.out || fail "hw9-life and the baseline print different counts"
}

measure_golly() {
    size=${arguments%% *}
    steps=${arguments##* }
    echo "${arguments% *} 0" | xargs ./hw9-life --save start.rle >/dev/null
    # The suffix on the rule gives Golly the same edges.
    sed "1s/\$/:P$size,$size/" start.rle >bounded.rle
    measure bgolly 1 "bgolly -m $steps -i $steps bounded.rle"
    theirs=$(tail -n 1 last.out | tr -d , | awk '{ print $2 }')
    [ "$theirs" = "$(tail -n 1 baseline.out | cut -d ' ' -f 1)" ] || fail "bgolly ends with $theirs live cells"
    measure 'bgolly, reading only' 1 'bgolly -m 0 bounded.rle'
}

for arguments in "$@"; do
    : >results
    # The programs take turns, so that a busy spell on the machine falls on all of them.
    for _ in $(seq "$turns"); do
        measure life-baseline.c 1 "./baseline $arguments"
        mv last.out baseline.out
        measure_ours 'hw9-life, one thread' 1
        measure_ours 'hw9-life, all cores' 0
        if command -v bgolly >/dev/null; then measure_golly; fi
    done
    echo "$arguments"
    awk -F';' '
        !($1 in best) { names[++count] = $1; best[$1] = $2 }
        $2 < best[$1] { best[$1] = $2 }
        END {
            for (i = 1; i <= count; i++) {
                printf "  %-22s %8.3f s", names[i], best[names[i]]
                if (names[i] !~ /reading/) printf " %7.1f x", best[names[1]] / best[names[i]]
                print ""
            }
        }' results
done

command -v bgolly >/dev/null || exit 0
echo 'On the endless plane: user and system time, as the mean of 30 runs'
for game in 'r-pentomino.rle 1103' 'acorn.cells 5206' 'acorn.cells 100000' 'glider-gun.rle 10000'; do
    pattern=${game% *} rounds=${game#* }
    ./hw4-life "$pattern" --rounds 0 --show 0 --save start.rle
    hyperfine --shell=none --warmup 1 --runs 30 --export-csv run.csv \
        "./hw4-life start.rle --grow --rounds $rounds --show 0 --save ours.rle" \
        "bgolly -q -q -m $rounds -o theirs.rle start.rle" >log 2>&1 || fail "$(cat log)"
    bgolly -q -q -m 0 -o cropped.rle ours.rle >log 2>&1
    cmp -s cropped.rle theirs.rle || fail "hw4-life and bgolly end with different cells from $pattern"
    awk -F, -v game="$game" '{ cpu[NR] = 1000 * ($5 + $6) } END {
        printf "  %-22s hw4-life %6.1f ms, bgolly %6.1f ms, %.2f of its time\n", game, cpu[2], cpu[3], cpu[2] / cpu[3]
    }' run.csv
done
