def solve(k, a, b, c):
    if k < 1:
        return 0
    first = solve(k - 1, a, c, b)
    print("Move disk %d from %s to %s" % (k, a, b))
    second = solve(k - 1, c, b, a)
    return first + second + 1


def main():
    k = int(input())
    names = input()
    answer = solve(k, "A", "C", "B")
    print("Total Moves: %d" % answer)


main()
