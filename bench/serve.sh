#!/bin/sh
# Times the practice page behind nginx, on loopback. In C and then in Python, 100 clients send a program each, spread
# over 50 seconds, and a third of the programs are wrong. Then it shows the server's memory over many more checks.
# Needs nginx and curl.
#   CHECKS  how many more (2000)      PORT  nginx's (7380)      GRADER  the binary to time (a fresh release build)
set -eu
cd "$(dirname "$0")/.."
[ -n "${GRADER:-}" ] || cargo build --quiet --release -p grader
grader=$(realpath "${GRADER:-${CARGO_TARGET_DIR:-target}/release/grader}")
location=$(sed -n '/^location /,/^}/p' docs/practice.md)
work=$(mktemp -d)
started=
# shellcheck disable=SC2086 # a list of process ids
trap 'kill $started; rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"

# program LANGUAGE NUMBER: every third starts from 0, which is wrong where all the numbers are negative.
program() {
    if [ $(($2 % 3)) = 0 ]; then first=0; else first=-1000; fi
    case $1 in
    c) printf '#include <stdio.h>\nint main(void) {\n    int n, best%s = %s;\n    while (scanf("%%d", &n) == 1)\n        if (n > best%s) best%s = n;\n    printf("%%d\\n", best%s);\n}\n' "$2" $first "$2" "$2" "$2" ;;
    py) printf 'best%s = %s\nfor word in input().split():\n    if int(word) > best%s:\n        best%s = int(word)\nprint(best%s)\n' "$2" $first "$2" "$2" "$2" ;;
    esac
}

mkdir -p hw/largest/cases hw/largest/solution
printf '%s\n' 'format = 1' '[[problem]]' 'name = "largest"' 'points = 10' 'language = ["c", "python"]' >hw/assignment.toml
program c 1 >hw/largest/solution/largest.c
for case in '3 9 4:9' '7:7' '1 2 3:3' '5 5 1:5' '-5 -2:-2'; do
    echo "${case%:*}" >"hw/largest/cases/is${case#*:}.in"
    echo "${case#*:}" >"hw/largest/cases/is${case#*:}.out"
done
"$grader" serve hw --port 0 --state state >serve.log &
server=$! started=$!
until own=$(grep -so -m 1 'http://[0-9.:]*' serve.log); do sleep 0.1; done
cat >nginx.conf <<END
daemon off; pid nginx.pid; events {}
http {
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp; access_log off;
    server { listen 127.0.0.1:${PORT:-7380}; $(echo "$location" | sed "s|http://127.0.0.1:7312|$own|") }
}
END
nginx -p "$work" -c nginx.conf -e nginx.log &
started="$started $!"
address=http://127.0.0.1:${PORT:-7380}/practice/$(cat state/secret)/
until curl --silent --fail --noproxy '*' "$address" >/dev/null; do sleep 0.1; done

# check LANGUAGE NUMBER: prints the milliseconds to the verdicts and to the whole report, and whether that is its own and right.
check() {
    if [ $(($2 % 3)) = 0 ]; then score=8; else score=10; fi
    start=$(date +%s%N)
    program "$1" "$2" | curl --silent --no-buffer --noproxy '*' -H 'Accept: application/x-ndjson' -F "files=@-;filename=largest.$1" "$address" | {
        verdicts='' last=''
        while IFS= read -r line; do
            case $line in *'"report":"'*) : "${verdicts:=$(date +%s%N)}" ;; esac
            last=$line
        done
        case $last in *">$score <small>"*"best$2"[!0-9]*) right=1 ;; *) right=0 ;; esac
        echo "$(((${verdicts:-$start} - start) / 1000000)) $((($(date +%s%N) - start) / 1000000)) $right"
    }
}

for language in c py; do
    (
        for client in $(seq 100); do
            check $language "$client" &
            sleep 0.5
        done
        wait
    ) | sort -n | awk -v name=$language '{ verdicts[NR] = $1; right += $3; if ($2 > whole) whole = $2 }
        END { printf "%-2s %d of %d right. Verdicts: median %d ms, slowest %d ms. Slowest findings: %d ms\n", name, right, NR, verdicts[50], verdicts[NR], whole }'
done

# One in 31 of these is wrong.
for number in $(seq "${CHECKS:-2000}"); do
    if [ $((number % 2)) = 0 ]; then language=c; else language=py; fi
    check $language $((number % 31 == 0 ? 3 * number : 3 * number + 1)) >>later.log
    [ $((number % (${CHECKS:-2000} / 4))) != 0 ] || echo "$number $(awk '/^VmRSS/ { print $2 }' /proc/$server/status)"
done | awk '{ if (NR == 1) first = $2; printf "after %4d more checks: %d MB, %.2f of the first\n", $1, $2 / 1024, $2 / first }'
awk '{ right += $3 } END { printf "%d of those %d were right\n", right, NR }' later.log
