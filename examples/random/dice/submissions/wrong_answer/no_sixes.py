import random

dice = [random.randrange(1, 6) for i in range(int(input()))]
print(*dice)
print(sum(dice))
