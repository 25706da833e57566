#!/bin/sh
# Run once, as root, when Gradescope builds the image: installs the compilers and packages, and proves the assignment on them.
set -eu
root=${AUTOGRADER_ROOT:-/autograder}

missing=
while read -r tool packages; do
    command -v "$tool" > /dev/null || missing="$missing $packages"
done < "$root/source/packages"
if [ -f "$root/source/apt-packages" ]; then
    while read -r package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null)" = installed ] || missing="$missing $package"
    done < "$root/source/apt-packages"
fi

if [ -n "$missing" ]; then
    export DEBIAN_FRONTEND=noninteractive
    # The words of $missing are the packages.
    # shellcheck disable=SC2086
    if ! { apt-get update && apt-get install -y --no-install-recommends $missing; }; then
        echo "warning: could not install$missing. An answer that needs them will be reported as not graded." >&2
    fi
fi

if [ -f "$root/source/pip-packages" ]; then
    PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install --requirement "$root/source/pip-packages"
fi

chmod go-rwx "$root" "$root/source"
chmod u+x "$root/source/grader"
TMPDIR=/tmp "$root/source/grader" autograde "$root/source/assignment" --seed "$(cat "$root/source/seed")"
