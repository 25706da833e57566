"""Squares.

>>> square(2)
4
"""

import functools
import math

__test__ = {"large": ">>> square(10)\n100\n"}


def square(n):
    """
    >>> square(3)
    9
    >>> math.isqrt(square(2))
    2
    """

    def inner():
        """
        >>> "doctest does not look here"
        """

    return functools.reduce(int.__mul__, [n, n])


def squares(last):
    """
    >>> squares(9)
    [0, 1, ..., 81]
    >>> squares(2)  # doctest: +NORMALIZE_WHITESPACE
    [0,   1,
     4]
    """
    return [square(n) for n in range(last + 1)]


def root(n):
    """
    >>> root(-1)
    Traceback (most recent call last):
    ValueError: negative
    """
    if n < 0:
        raise ValueError("negative")


def later():
    """
    >>> later()  # doctest: +SKIP
    1
    """


if True:

    class Tile:
        def __init__(self, side):
            self.side = side

        @property
        def area(self):
            """
            >>> Tile(5).area
            25
            """
            return square(self.side)

        @area.setter
        def area(self, area):
            self.side = math.isqrt(area)


if __name__ == "__main__":
    import doctest

    doctest.testmod(optionflags=doctest.ELLIPSIS)
