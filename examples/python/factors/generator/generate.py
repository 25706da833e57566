"""Called as `generate.py SEED NUMBER`. What it prints is a fresh case's input."""

import random
import sys

random.seed(" ".join(sys.argv[1:]))
print(random.randint(2, 999) * random.randint(2, 999))
