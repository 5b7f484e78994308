"""Summaries of Chinese criminal judgments: who was convicted of what, where and when."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from panjue.api import summarize, summarize_many
    from panjue.errors import InputError, ModelError, PanjueError
    from panjue.records import Judgment, Label, Summary
    from panjue.shipped import load_model

__all__ = [
    "InputError",
    "Judgment",
    "Label",
    "ModelError",
    "PanjueError",
    "Summary",
    "load_model",
    "summarize",
    "summarize_many",
]


def __getattr__(name: str) -> object:
    """Import on first use: NumPy and the dictionary would otherwise slow every `panjue --help`."""
    if name in __all__:
        for module in ("errors", "records", "api"):
            if found := getattr(import_module(f"panjue.{module}"), name, None):
                globals()[name] = found
                return found
    raise AttributeError(f"module 'panjue' has no attribute {name!r}")
