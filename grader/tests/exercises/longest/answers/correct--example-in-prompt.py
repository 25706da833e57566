print("Enter a line of text.")
print("For example: the ferry leaves at noon")
words = input("> ").split()
print(max(words, key=len), "is the longest word")
