import matplotlib.pyplot as plt

votes = input().split()
names = sorted(set(votes))
plt.bar(names, [votes[1:].count(name) for name in names], color="orange")
plt.title("Votes")
plt.ylabel("Count")
plt.show()
