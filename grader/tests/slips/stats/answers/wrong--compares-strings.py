count = int(input())
items = input().split()

total = 0
for item in items:
    total = total + int(item)
average = total / count

print("Min: " + min(items))
print("Max: " + max(items))
print("Mean: " + format(average, ".2f"))
