size = int(input())
char = input()

top = []
for i in range(size):
    top.append(" " * (size - i - 1) + char * (2 * i + 1))

for line in top + top[:-1][::-1]:
    print(line)
