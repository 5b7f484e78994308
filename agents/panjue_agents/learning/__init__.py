"""What `panjue train`, `evaluate` and `experiment` do: read files, show progress and report."""
