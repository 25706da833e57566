def gauge(level: int, size: int) -> str:
    """E for at most 1%, F for at least 99%, and otherwise the percentage."""
    if level > size:
        raise ValueError("the tank cannot hold so much")
    percent = 100 * level // size
    if percent <= 1:
        return "E"
    if percent >= 99:
        return "F"
    return f"{percent}%"
