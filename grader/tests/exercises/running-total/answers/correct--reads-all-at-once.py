import sys

print("Enter your numbers, ending with 0")
total = 0
for line in sys.stdin.readlines():
    if int(line) == 0:
        break
    total += int(line)
    print("Total:", total)
