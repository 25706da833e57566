words = []
line_count = 0
line = input()
while line != "END":
    line_count += 1
    words.extend(line.split())
    line = input()

print("Lines:", line_count)
print("Words:", len(words))
if words:
    print("Longest:", max(words, key=len))
else:
    print("Longest: -")
