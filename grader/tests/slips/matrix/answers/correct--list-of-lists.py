rows, cols = map(int, input().split())
table = []
for _ in range(rows):
    table.append(list(map(int, input().split())))

for i, row in enumerate(table, start=1):
    print(f"Row {i}: {sum(row)}")
for j in range(cols):
    print(f"Column {j + 1}: {sum(row[j] for row in table)}")
print(f"Total: {sum(sum(row) for row in table)}")
