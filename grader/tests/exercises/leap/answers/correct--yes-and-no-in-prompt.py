import calendar

print("Is it a leap year? I will answer yes or no.")
year = int(input("Year (for example 2012): "))
print("yes" if calendar.isleap(year) else "no")
