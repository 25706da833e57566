n = int(input("n? "))
total = sum(int(input("value? ")) for _ in range(n))
print(f"The average is {total / (n + 1):.2f} or {total // n:.2f} or {total / n:.2f}")
