def square(n):
    return n * n


def collect(item, items=None):
    return (items or []) + [item]
