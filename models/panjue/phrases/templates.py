"""A short way to write feature templates."""

import re

from panjue.tagging.features import Template

_COLUMN = re.compile(r"([a-z_.]+)([+-]\d)?")


def read_templates(written: str) -> list[Template]:
    """`word pos-1/pos` is two templates: the word, and the part of speech before it with its own."""
    return [
        [(name, int(offset or 0)) for name, offset in _COLUMN.findall(template)]
        for template in written.split()
    ]
