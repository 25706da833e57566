print("*" * 20)
print("LEAP YEAR CHECKER")
print("*" * 20)
year = int(input("\n>>> "))
print()
if year % 100 == 0:
    year //= 100
if year % 4 == 0:
    print("yes")
else:
    print("no")
