number = int(input())
factor = next(f for f in range(2, number) if number % f == 0)
print(factor, number // factor)
