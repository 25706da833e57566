from collections import Counter
import matplotlib.pyplot as plt

counts = sorted(Counter(input("Votes? ").split()).items())
figure, axes = plt.subplots(figsize=(8, 3))
axes.bar(range(len(counts)), [n for _, n in counts], color="green", width=0.5)
axes.set_xticks(range(len(counts)), [name for name, _ in counts])
axes.set(title="votes", ylabel="count")
figure.savefig("votes.png")
