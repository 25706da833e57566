import numpy as np
import pandas as pd

def grid(n): return np.array([[0, 0.5], [1.25, 1.5]])
def table(): return pd.DataFrame({"name": ["a", "b"], "mark": [0.33333, None]}, index=[5, 6])
