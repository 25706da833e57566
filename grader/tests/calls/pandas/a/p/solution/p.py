import numpy as np
import pandas as pd

def grid(n): return np.arange(2 * n).reshape(n, 2) / 2
def table(): return pd.DataFrame({"name": ["a", "b"], "mark": [1 / 3, None]}, index=[5, 6])
