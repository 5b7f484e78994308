"""What `panjue extract` runs: files in, summaries out, with no services."""
