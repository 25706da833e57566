"""Reads a line of votes, and shows a bar for each choice, in alphabetical order."""

import matplotlib.pyplot as plt

votes = input().split()
choices = sorted(set(votes))
plt.bar(choices, [votes.count(it) for it in choices])
plt.title("Votes")
plt.ylabel("Count")
plt.show()
