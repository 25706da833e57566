price = float(input("price> "))
paid = float(input("paid> "))
cents = round((paid - price) * 100)
print(f"Change: ${cents / 100:.2f}")
for name, worth in [("Quarters", 25), ("Dimes", 10), ("Nickels", 5), ("Pennies", 1)]:
    if cents >= worth:
        print(f"{name}: {cents // worth}")
    cents %= worth
