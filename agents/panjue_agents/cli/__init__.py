"""The `panjue` command. Its modules import what they need inside each command, so that it starts fast."""

import sys

import typer

from panjue.errors import PanjueError
from panjue_agents.cli import console, extract, learn, models, phrases, stream

app = typer.Typer(
    help="Read Chinese criminal judgments, and report each defendant's outcome, charges and sentence.",
    epilog="Example: panjue extract judgment.txt",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (extract, stream, models, learn, phrases, console):
    app.add_typer(module.commands)


def main() -> None:
    try:
        app()
    except PanjueError as error:
        sys.exit(f"panjue: {error}")
