import pytest
from fuel import gauge


@pytest.mark.parametrize("level, shown", [(0, "E"), (1, "E"), (2, "2%"), (98, "98%"), (99, "F"), (100, "F")])
def test_boundaries(level, shown):
    assert gauge(level, 100) == shown


def test_fractions():
    assert gauge(1, 4) == "25%"


def test_too_much():
    with pytest.raises(ValueError):
        gauge(5, 4)
