def count_words(text):
    while "  " in text:
        text.replace("  ", " ")
    words = text.lower().split()
    return {word: words.count(word) for word in words}
