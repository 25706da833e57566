print("I am thinking of a number from 1 to 100.")
print("I will tell you if you are too high or too low.")
print()
history = []
while 42 not in history:
    history.append(int(input("> ")))
    if history[-1] > 42:
        print("That is too high.\n")
    elif history[-1] < 42:
        print("That is too low.\n")
print("Found it! Attempts used:", len(history))
