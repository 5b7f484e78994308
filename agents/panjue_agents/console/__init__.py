"""The web console: try a judgment, review doubtful ones, and operate the stream."""
