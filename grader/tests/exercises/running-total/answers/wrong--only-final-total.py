total = 0
n = int(input("Enter a number, 0 to end: "))
while n != 0:
    total += n
    n = int(input("Enter a number, 0 to end: "))
print("Total:", total)
