from types import Node

items = {"offset": 0}
max = 2**53

def total(v): return sum(v) + items["offset"]
def adder(a): return lambda b: a + b
def ring(n): return Node(n)
def large(): return max + 1

def deposit(n):
    global balance
    balance += n

list = [4, 5]
math = range = result = balance = 90
sum = total(list)
total = total([])
adder = adder(3)
