import token

class Node:
    def __init__(self, n):
        self.value, self._next = [n + 1], self

    def __repr__(self):
        return "Node(value=[1], _next=CYCLE)"

def totl(v):
    total = sum(v)
    return total

def adder(a): return 1 // 0
def ring(n): return Node(n)
def large(): return 2.0**53 + 1

print(total([1]))
