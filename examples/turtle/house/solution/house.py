"""Reads a width, and draws a square house with a red roof whose sides are as long."""

import turtle

width = int(input("Width: "))
for _ in range(4):
    turtle.forward(width)
    turtle.right(90)
turtle.fillcolor("red")
turtle.begin_fill()
for _ in range(3):
    turtle.forward(width)
    turtle.left(120)
turtle.end_fill()
turtle.done()
