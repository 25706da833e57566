from fuel import gauge


def test_half():
    assert gauge(1, 2) == "50%"


def test_rounding():
    assert gauge(2, 3) == "67%"
