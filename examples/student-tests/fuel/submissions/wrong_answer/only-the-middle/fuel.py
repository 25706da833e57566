def gauge(x, y):
    if x > y:
        raise ValueError
    p = x * 100 // y
    return "E" if p < 2 else "F" if p > 98 else str(p) + "%"
