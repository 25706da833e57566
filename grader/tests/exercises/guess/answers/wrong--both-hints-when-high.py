count = 1
guess = int(input("What is my number? "))
while guess != 42:
    if guess > 42:
        print("Too high")
    print("Too low")
    guess = int(input("What is my number? "))
    count += 1
print("Yes! Guesses needed:", count)
