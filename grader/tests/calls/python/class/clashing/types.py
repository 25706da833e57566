class Node:
    def __init__(self, n):
        self._link, self.value = self, [n]

    def __repr__(self):
        return "Node(%d)" % self.value[0]
