def search(x, seq):
    if seq != sorted(seq):
        raise ValueError("unsorted")
    return sum(y < x for y in seq)
