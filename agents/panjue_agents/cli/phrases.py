"""Find prepositional phrases."""

import typer

commands = typer.Typer()
