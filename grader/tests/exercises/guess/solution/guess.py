SECRET = 42

guesses = 0
while True:
    guess = int(input("Your guess: "))
    guesses += 1
    if guess > SECRET:
        print("Too high")
    elif guess < SECRET:
        print("Too low")
    else:
        break
print(f"Correct! Guesses: {guesses}")
