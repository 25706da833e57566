def row(k):
    spaces = " " * (height - k)
    body = letter * (k * 2 - 1)
    print(spaces, body)


height = int(input())
letter = input()
for k in range(1, height):
    row(k)
for k in range(height, 0, -1):
    row(k)
