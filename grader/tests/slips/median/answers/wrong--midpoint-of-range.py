input()
left = [int(t) for t in input().split()]
done = []
while len(left) > 0:
    smallest = min(left)
    done.append(smallest)
    left.remove(smallest)

print("Sorted:", end="")
for t in done:
    print("", t, end="")
print()
halfway = (done[0] + done[-1]) / 2
print(f"Median: {halfway:.1f}")
