"""Fit and score models."""

import typer

commands = typer.Typer()
