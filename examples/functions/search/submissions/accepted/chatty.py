def search(x, seq):
    print("looking for", x)
    for a, b in zip(seq, seq[1:]):
        if a > b:
            raise ValueError
    return len([y for y in seq if y < x])

def insert(x, seq):
    seq.append(x)
    seq.sort()

number = int(input("Number? "))
print(search(number, [1, 2, 3]))
