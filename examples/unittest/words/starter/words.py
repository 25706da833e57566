def count_words(text):
    """Returns how often each word occurs, in lower case."""
    # FIXME
