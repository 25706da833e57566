import numpy
import pandas

def grid(n): return numpy.array([[0, 0.5], [1, 1.5]], dtype="float32")
def table(): return pandas.DataFrame([["a", 1 - 2 / 3], ["b", pandas.NA]], [5, 6], ["name", "mark"])

table = table()
