"""Summaries of Chinese criminal judgments."""
