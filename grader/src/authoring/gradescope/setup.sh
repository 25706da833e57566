#!/bin/sh
# Run once, as root, when Gradescope builds the image: installs the compilers and packages, and proves the assignment on them.
set -eu
root=${AUTOGRADER_ROOT:-/autograder}

missing=
while read -r tool packages; do
    command -v "$tool" > /dev/null || missing="$missing $packages"
done < "$root/source/packages"
# major_of TOOL: 17 for `javac 17.0.2`, and 8 for `javac 1.8.0`.
major_of() {
    "$1" -version 2>&1 | sed -n 's/^[a-z]* \(1\.\)\{0,1\}\([0-9][0-9]*\).*/\2/p' | head -n 1
}
while read -r tool major package; do
    [ "$(major_of "$tool")" = "$major" ] || missing="$missing $package"
done < "$root/source/versions"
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

# With an older version, a correct answer in newer syntax would not build.
while read -r tool major package; do
    found=$(major_of "$tool")
    if [ "${found:-0}" -lt "$major" ]; then
        echo "error: the assignment was verified with $tool $major, and this image has ${found:-none}. $package could not be installed. Choose a newer base image, or make the bundle with an older $tool." >&2
        exit 1
    fi
done < "$root/source/versions"

if [ -f "$root/source/pip-packages" ]; then
    PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install --requirement "$root/source/pip-packages"
fi

chmod go-rwx "$root" "$root/source"
chmod u+x "$root/source/grader"
seed=$(cat "$root/source/seed")
TMPDIR=/tmp "$root/source/grader" autograde "$root/source/assignment" ${seed:+--seed "$seed"}
