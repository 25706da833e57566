#!/bin/sh
# Times the marking page in Chromium: from pressing `n` until the next answer is drawn, in a small class and a large one.
# Each answer is given a rubric item first, so the server is saving and making reports all the while.
# Needs chromium, chromedriver and curl.
#   LARGE   the size of the large class (2000)      GRADER  the binary to time (a fresh release build)
set -eu
cd "$(dirname "$0")/.."
[ -n "${GRADER:-}" ] || cargo build --quiet --release -p grader
grader=$(realpath "${GRADER:-${CARGO_TARGET_DIR:-target}/release/grader}")
answers=$PWD/grader/tests/slips/stats
work=$(mktemp -d)
started=
# shellcheck disable=SC2086 # a list of process ids
trap 'kill $started; rm -rf "$work"' EXIT
cd "$work"

mkdir hw
cp -r "$answers" hw/
printf '%s\n' 'format = 1' '[[problem]]' 'name = "stats"' 'points = 10' 'language = ["c", "c++", "rust", "python", "java"]' \
    'rubric = [{ item = "names", points = -1 }]' >hw/assignment.toml

# first_match FILE PATTERN: waits for a program to write it.
first_match() {
    until grep -so -m 1 "$2" "$1"; do sleep 0.1; done
}

post() {
    curl --silent --noproxy '*' --data-binary "$2" "$session$1"
}

chromedriver --port=0 >driver.log &
started=$!
session=http://127.0.0.1:$(first_match driver.log 'successfully on port [0-9]*' | tr -cd 0-9)/session
flags='"--headless", "--window-size=1400,900", "--disable-gpu", "--disable-background-networking", "--disable-component-update"'
# Chromium does not start as root with its sandbox on.
[ "$(id -u)" != 0 ] || flags="$flags, \"--no-sandbox\""
session=$session/$(post '' "{\"capabilities\": {\"alwaysMatch\": {\"timeouts\": {\"script\": 600000}, \"goog:chromeOptions\": {\"args\": [$flags]}}}}" |
    sed 's/.*"sessionId":"\([^"]*\)".*/\1/')

# Chromium outlives its driver unless the session is ended.
# shellcheck disable=SC2086 # a list of process ids
trap 'curl --silent --noproxy "*" --request DELETE "$session" >/dev/null; kill $started; rm -rf "$work"' EXIT

# A marker reads for half a second, gives the item, and moves on a fifth of a second later.
script=$(tr '\n' ' ' <<'END'
const code = document.querySelector('#code'), times = [];
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
const frame = () => new Promise(requestAnimationFrame);
while (!code.dataset.student) await frame();
while (times.length < 39) {
    await pause(500); press('1'); await pause(200);
    const [old, start] = [code.dataset.student, performance.now()];
    press('n');
    while (code.dataset.student === old) await frame();
    times.push(Math.round(performance.now() - start));
}
times.sort((a, b) => a - b);
return `${times[19]} ${times[38]}`;
END
)

for size in 40 "${LARGE:-2000}"; do
    for student in $(seq "$size"); do
        mkdir -p "in$size/sample-$student"
        cp "$answers"/answers/correct--*.c "in$size/sample-$student/stats.c"
    done
    "$grader" grade hw "in$size" --out "out$size" >/dev/null
    "$grader" mark "out$size" --as bench --port 0 --no-open >"mark$size.log" &
    started="$started $!"
    post /url "{\"url\": \"$(first_match "mark$size.log" 'http.*')\"}" >/dev/null
    echo "$size $(post /execute/sync "{\"script\": \"$script\", \"args\": []}" | cut -d '"' -f 4)"
done >timings
awk '{ if (NR == 1) small = $2; printf "%5d students: median %d ms, slowest %d ms, %.1f of the small class\n", $1, $2, $3, $2 / small }' timings
