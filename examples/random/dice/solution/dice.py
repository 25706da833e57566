import random

rolls = [random.randint(1, 6) for _ in range(int(input()))]
print(*rolls)
print(sum(rolls))
