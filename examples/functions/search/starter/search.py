def search(item, items):
    """Returns the first place where item fits. Raises ValueError if items is not sorted."""
    # FIXME


def insert(item, items):
    """Puts item into items, in that place."""
    # FIXME
