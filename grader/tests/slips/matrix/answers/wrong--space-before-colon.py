height, width = [int(x) for x in input().split()]
col_totals = [0] * width

number = 1
while number <= height:
    values = [int(x) for x in input().split()]
    print("Row", number, ":", sum(values))
    for k in range(width):
        col_totals[k] += values[k]
    number += 1

for k in range(width):
    print("Column", k + 1, ":", col_totals[k])
print("Total:", sum(col_totals))
