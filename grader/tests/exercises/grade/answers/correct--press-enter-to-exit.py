def letter(score):
    for bound, name in (90, "A"), (80, "B"), (70, "C"), (60, "D"):
        if score >= bound:
            return name
    return "F"


print("Letter grade ->", letter(int(input("Points -> "))))
try:
    input("\nPress Enter to exit")
except EOFError:
    pass
