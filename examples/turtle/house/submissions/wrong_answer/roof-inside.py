import turtle

t = turtle.Turtle()
w = int(input())
for i in range(4):
    t.forward(w)
    t.right(90)
t.fillcolor("red")
t.begin_fill()
for i in range(3):
    t.forward(w)
    t.right(120)
t.end_fill()
