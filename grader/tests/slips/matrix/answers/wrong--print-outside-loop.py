first = input().split()
r = int(first[0])
c = int(first[1])
grid = [[int(v) for v in input().split()] for i in range(r)]

everything = 0
for i in range(r):
    print("Row " + str(i + 1) + ": " + str(sum(grid[i])))
    everything += sum(grid[i])

for j in range(c):
    column = 0
    for i in range(r):
        column += grid[i][j]
print("Column " + str(j + 1) + ": " + str(column))

print("Total: " + str(everything))
