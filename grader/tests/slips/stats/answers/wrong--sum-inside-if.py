def summary(values):
    small = values[0]
    big = values[0]
    added = 0
    for v in values:
        if v < small:
            small = v
        if v > big:
            big = v
            added += v
    return small, big, added / len(values)


input()
small, big, mean = summary(list(map(int, input().split())))
print("Min: {}".format(small))
print("Max: {}".format(big))
print("Mean: {:.2f}".format(mean))
