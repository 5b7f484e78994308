"""The trainer and the model registry."""

import typer

commands = typer.Typer()
