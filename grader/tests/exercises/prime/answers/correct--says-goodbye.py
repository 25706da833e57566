n = int(input("Type a whole number (1 or more): "))
print()
if n > 1 and all(n % d for d in range(2, n)):
    print(n, "is prime!")
else:
    print(n, "is not prime!")
print()
print("Thanks for using my program.")
