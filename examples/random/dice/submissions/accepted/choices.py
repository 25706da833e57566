from random import choices

n = int(input("How many dice? "))
dice = choices([1, 2, 3, 4, 5, 6], k=n)
print("You rolled", dice)
print("Total:", sum(dice))
