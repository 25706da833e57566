n = int(input())
numbers = [int(x) for x in input().split()]
print("Min:", min(numbers))
print("Max:", max(numbers))
print(f"Mean: {sum(numbers) / n:.2f}")
