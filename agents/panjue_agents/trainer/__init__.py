"""The trainer agent: follows the labels, refits, and publishes what passes the gate."""
