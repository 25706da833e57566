def search(item: int, items: list[int]) -> int:
    if items != sorted(items):
        raise ValueError("the list is not sorted")
    for place, other in enumerate(items):
        if item <= other:
            return place
    return len(items)


def insert(item: int, items: list[int]) -> None:
    items.insert(search(item, items), item)
