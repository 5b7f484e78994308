"""Charges and places, as dated data."""
