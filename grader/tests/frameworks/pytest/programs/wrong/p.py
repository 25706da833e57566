def square(n):
    return n + n


def collect(item, items=[]):
    items.append(item)
    return items
