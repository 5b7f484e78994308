"""Serve the console."""

import typer

commands = typer.Typer()
