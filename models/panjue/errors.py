"""The errors that panjue raises on purpose. Each message says what to do next.

PanjueError
├── InputError    a file, row, message or label that cannot be used
└── ModelError    a model that is missing, damaged or of a newer format
"""


class PanjueError(Exception):
    """A failure that the user can mend; the command line prints it without a traceback."""


class InputError(PanjueError):
    """`reason` is a short code, fit for a metric. Neither it nor `detail` quotes the input."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class ModelError(PanjueError):
    pass
