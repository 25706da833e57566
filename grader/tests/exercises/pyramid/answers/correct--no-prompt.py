h = int(input())
while h not in range(1, 9):
    h = int(input())
for i in range(h):
    print(("#" * (i + 1)).rjust(h))
