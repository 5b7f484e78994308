"""Labelling, fitting and scoring models."""
