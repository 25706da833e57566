import math

n = int(input())
a = math.isqrt(n)
while n % a:
    a -= 1
print(n // a, a)
