price = float(input("Price in dollars (like 3.49): "))
paid = float(input(f"That is ${price:.2f}. How much do you hand over? "))
cents = round((paid - price) * 100)
print(f"Your change is {cents / 100:.2f} dollars")
coins = [(25, "quarter", "quarters"), (10, "dime", "dimes"),
         (5, "nickel", "nickels"), (1, "penny", "pennies")]
for worth, single, plural in coins:
    count, cents = divmod(cents, worth)
    print(count, single if count == 1 else plural)
