import operator

OPS = {
    "1": ("sum", operator.add),
    "2": ("difference", operator.sub),
    "3": ("product", operator.mul),
    "4": ("quotient", operator.truediv),
}

while True:
    print("1. Add  2. Subtract  3. Multiply  4. Divide  5. Quit")
    choice = input("What now? ").strip()
    if choice == "5":
        break
    if choice not in OPS:
        print("You made an invalid choice.")
        continue
    name, function = OPS[choice]
    a = float(input("Number 1: "))
    b = float(input("Number 2: "))
    try:
        print(f"The {name} is {function(a, b):.2f}")
    except ZeroDivisionError:
        print(f"The {name} is undefined")
    print()
