key = int(input())
sentence = input()
new_sentence = ""
for c in sentence:
    if c.isupper():
        new_sentence += chr((ord(c) - 65 + key) % 26 + 65)
    elif c.islower():
        new_sentence += chr((ord(c) - 97 + key) % 26 + 97)
print(new_sentence)
