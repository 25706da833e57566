num = int(input())
sym = input()

for i in range(1, num + 1):
    for s in range(num - i):
        print(" ", end="")
    for s in range(2 * i - 1):
        print(sym, end="")
    print()

for j in range(num - 1, 0, -1):
    for s in range(num - i):
        print(" ", end="")
    for s in range(2 * j - 1):
        print(sym, end="")
    print()
