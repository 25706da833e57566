number = int(input("Please give me a number\n"))
for d in range(2, number):
    if number % d == 0:
        print(f"{number} is not prime")
        break
else:
    print(f"{number} is prime")
