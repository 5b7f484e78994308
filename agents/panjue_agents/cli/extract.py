"""Summarise files."""

import typer

commands = typer.Typer()
