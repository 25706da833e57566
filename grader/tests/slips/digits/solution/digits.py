n = int(input())
count = 0
total = 0
reverse = 0
while n > 0 or count == 0:
    digit = n % 10
    count += 1
    total += digit
    reverse = reverse * 10 + digit
    n //= 10
print(f"Digits: {count}")
print(f"Sum: {total}")
print(f"Reversed: {reverse}")
