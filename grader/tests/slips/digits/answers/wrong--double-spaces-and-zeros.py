number = input()
digit_list = [int(d) for d in number]

backwards = ""
for d in number:
    backwards = d + backwards

print("Digits: ", len(digit_list))
print("Sum: ", sum(digit_list))
print("Reversed: ", backwards)
