"""Run and operate the stream."""

import typer

commands = typer.Typer()
