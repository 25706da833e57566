def read_text():
    rows = []
    row = input()
    while row != "END":
        rows.append(row)
        row = input()
    return rows


def find_longest(items):
    answer = ""
    for item in items:
        if len(item) > len(answer):
            answer = item
    return answer


rows = read_text()
items = " ".join(rows).split()
print("Lines: " + str(len(rows)))
print("Words: " + str(len(items)))
print("Longest: " + find_longest(items))
