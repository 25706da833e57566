while True:
    choice = int(input("1 Add\n2 Subtract\n3 Multiply\n4 Divide\n5 Quit\n? "))
    if choice == 5:
        break
    if 1 <= choice <= 4:
        a = float(input("x: "))
        b = float(input("y: "))
    if choice == 1:
        print(f"Result: {a + b:.2f}")
    if choice == 2:
        print(f"Result: {a - b:.2f}")
    if choice == 3:
        print(f"Result: {a * b:.2f}")
    if choice == 4:
        print("Result: undefined" if b == 0 else f"Result: {a / b:.2f}")
    else:
        print("That choice is invalid")
