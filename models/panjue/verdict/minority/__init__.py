"""Evidence that a defendant was under 18: the court's words, the dates, and indirect signs."""
