num = int(input())
size = len(str(num))
s = 0
r = 0
for i in range(size):
    last = num % 10
    s = s + last
    r = r * 10 + last
    num = num / 10
print("Digits:", size)
print("Sum:", int(s))
print("Reversed:", int(r))
