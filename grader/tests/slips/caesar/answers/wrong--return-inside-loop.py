def caesar(text, n):
    pieces = []
    for i in range(len(text)):
        code = ord(text[i])
        if text[i].isalpha():
            first = ord("a") if text[i].islower() else ord("A")
            code = first + (code - first + n) % 26
        pieces.append(chr(code))
        return "".join(pieces)


def main():
    n = int(input())
    print(caesar(input(), n))


main()
