#!/bin/sh
# Checks that `grader similarity` ranks disguised copies above independent programs, and times it beside Dolos.
# Usage: [DOLOS=DIR] bench/similarity.sh
# Needs hyperfine, node and npm. DIR is a folder where @dodona/dolos-lib is installed; without it, npm installs it.
set -eu
cd "$(dirname "$0")/.."
corpus=$PWD/grader/tests/corpus
assignments=$PWD/grader/assignments
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cargo build --quiet --release -p grader --bin grader --example sample_class
cp "${CARGO_TARGET_DIR:-target}/release/grader" "${CARGO_TARGET_DIR:-target}/release/examples/sample_class" "$work"
if [ -z "${DOLOS:-}" ]; then
    DOLOS=$work/npm
    npm install --silent --prefix "$DOLOS" @dodona/dolos-lib@3.5.1
fi
ln -s "$(cd "$DOLOS" && pwd)/node_modules" "$work/node_modules"
cd "$work"

mkdir -p work/p/cases
printf 'format = 1\ntitle = "Benchmark"\n[[problem]]\nname = "p"\npoints = 1\nlanguage = "c"\n' >work/assignment.toml
echo 1 >work/p/cases/one.out

# Prints Dolos's pairs, with its default settings, as the first four columns of similarity.csv.
cat >dolos.mjs <<'END'
import { readdirSync } from "node:fs";
import { Dolos } from "@dodona/dolos-lib";
const folder = process.argv[2];
const report = await new Dolos().analyzePaths(readdirSync(folder).map(name => `${folder}/${name}/answer.c`));
const student = file => file.path.split("/").at(-2);
console.log(report.allPairs().map(pair => ["p", student(pair.leftFile), student(pair.rightFile), pair.similarity]).join("\n"));
END

# separation TOOL COPIES: reads pairs. It fails unless all the copies score above every independent pair.
separation() {
    awk -F, -v tool="$1" -v copies="$2" '
        $1 == "p" {
            sub(/-copy.*/, "", $2)
            sub(/-copy.*/, "", $3)
            if ($2 == $3) copy[$2] = $4 + 0; else if ($4 > highest) highest = $4 + 0
        }
        END {
            lowest = 1
            for (student in copy) { above += copy[student] > highest; if (copy[student] < lowest) lowest = copy[student] }
            printf "  %-7s %d above every independent pair; lowest copy %.2f, highest independent pair %.2f\n", tool, above, lowest, highest
            exit above != copies
        }'
}

for problem in cs113-hw4/koch cs113-hw4/madlib cs113-hw4/life cs1312-hw9/life cs1312-hw9/random; do
    rm -rf class out real
    cp -r work real
    cp -r "$assignments/$problem/starter" "$assignments/$problem/solution" real/p
    ./sample_class planted class "$corpus/$problem"/*.c
    copies=$(($(find class -name '*-copy*' | wc -l)))
    echo "$problem: $(($(find class -name answer.c | wc -l) - copies)) independent programs, $copies copies"
    ./grader similarity real class --out out | sed -n 's/^p: [^,]*, /  /p'
    # Koch and the madlib are shown and not held to it: honest programs as short as theirs can be as alike as a copy.
    separation grader "$copies" <out/similarity.csv || case $problem in */koch | */madlib) ;; *) exit 1 ;; esac
    node dolos.mjs class | separation Dolos "$copies" || true
done

for size in 200 2000; do
    ./sample_class "$size" "class-$size" "$corpus"/cs113-hw4/life/*.c "$corpus"/cs1312-hw9/*/*.c
done
echo "200 submissions are $(cat class-200/*/answer.c | wc -l) lines"
hyperfine --shell=none --runs 5 --prepare 'rm -rf out' --export-csv times.csv \
    -n 'Dolos 200' 'node dolos.mjs class-200' \
    -n 'grader 200' './grader similarity work class-200 --out out' \
    -n 'grader 2000' './grader similarity work class-2000 --out out' >log 2>&1 || { cat log; exit 1; }
awk -F, 'NR == 2 { dolos = $7 } NR > 1 { printf "%-12s %7.3f s, %.3f of the first\n", $1, $7, $7 / dolos }' times.csv
