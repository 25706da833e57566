def search(x, seq):
    if seq != sorted(seq):
        raise ValueError("unsorted")
    for i in range(len(seq)):
        if x < seq[i]:
            return i
    return len(seq)

def insert(x, seq):
    seq.insert(search(x, seq), x)
