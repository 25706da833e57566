total_lines = 0
total_words = 0
big = ""

while True:
    text = input()
    if text == "END":
        break
    parts = text.split()
    total_lines += 1
    total_words = len(parts)
    for p in parts:
        if len(p) > len(big):
            big = p

if big == "":
    big = "-"
print(f"Lines: {total_lines}")
print(f"Words: {total_words}")
print(f"Longest: {big}")
