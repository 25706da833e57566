class Node:
    __slots__ = ("value", "__next")

    def __init__(self, value):
        self.value, self.__next = [value], self

    def __repr__(self):
        return f"Node({self.value[0]})"

def total(items): return sum(items)
def adder(a): return lambda b: a + b
def ring(n): return Node(n)
def large(): return 2**53 + 1

def deposit(n):
    global balance
    balance += n
