def gauge(level, size):
    """E for at most 1%, F for at least 99%, and otherwise the percentage."""
