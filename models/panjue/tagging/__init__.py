"""The sequence tagger: words, features, one Viterbi, three kinds of model and their file."""
