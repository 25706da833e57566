def moves(n, start, target, spare):
    if n == 0:
        return []
    return moves(n - 1, start, spare, target) + [(n, start, target)] + moves(n - 1, spare, target, start)


n = int(input())
start, target, spare = input().split()
plan = moves(n, start, target, spare)
for disk, a, b in plan:
    print("Move disk", disk, "from", a, "to", b)
print("Total moves:", len(plan))
