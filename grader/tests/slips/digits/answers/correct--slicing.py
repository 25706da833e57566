text = input().strip()
digit_sum = 0
for ch in text:
    digit_sum += int(ch)
print("Digits:", len(text))
print("Sum:", digit_sum)
print("Reversed:", int(text[::-1]))
