"""Prepositional phrases."""
