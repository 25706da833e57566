def square(n):
    return n + n


def squares(last):
    print("debug")
    return [n * n for n in range(last + 1)]


def root(n):
    raise ValueError("below zero")
