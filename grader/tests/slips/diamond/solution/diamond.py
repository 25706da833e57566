n = int(input())
symbol = input().strip()
for line in range(1, 2 * n):
    k = min(line, 2 * n - line)
    print(" " * (n - k) + symbol * (2 * k - 1))
