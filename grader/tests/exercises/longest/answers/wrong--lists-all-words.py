words = input("Sentence please: ").split()
words.sort(key=len, reverse=True)
print("Longest word:", " ".join(words))
