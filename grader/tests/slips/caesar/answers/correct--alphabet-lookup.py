LOWER = "abcdefghijklmnopqrstuvwxyz"
UPPER = LOWER.upper()


def encode(letter, shift):
    if letter in LOWER:
        return LOWER[(LOWER.index(letter) + shift) % 26]
    if letter in UPPER:
        return UPPER[(UPPER.index(letter) + shift) % 26]
    return letter


shift = int(input())
message = input()
print("".join(encode(letter, shift) for letter in message))
