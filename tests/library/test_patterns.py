import importlib
import pkgutil
import re

import panjue

POSSESSIVE_GROUP = re.compile(r"(?<!\|\(\?!\))\)(?:[*+?]|\{\d*,\d*\})\+")


def test_no_pattern_has_a_possessive_group():
    """They match wrongly before Python 3.11.5, and Debian 12 has 3.11.2. Atomic groups do not."""
    assert POSSESSIVE_GROUP.search("(?:ab){0,3}+")
    modules = [
        importlib.import_module(each.name) for each in pkgutil.walk_packages(panjue.__path__, "panjue.")
    ]
    patterns = {
        f"{module.__name__}.{name}": str(value.pattern)
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, re.Pattern)
    }
    assert len(patterns) > 100
    assert [name for name, pattern in patterns.items() if POSSESSIVE_GROUP.search(pattern)] == []
