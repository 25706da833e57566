awk '{ sum += $1 } END { print sum }' | cat
