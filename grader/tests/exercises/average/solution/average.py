n = int(input("How many numbers? "))
total = 0
for _ in range(n):
    total += int(input("Enter a number: "))
print(f"Average: {total / n:.2f}")
