import sys

data = [int(word) for word in sys.stdin.read().split()]
n = data[0]
print("%.2f" % (sum(data[1:n + 1]) / n))
