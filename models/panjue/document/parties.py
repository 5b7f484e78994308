"""The party list that opens a judgment: where it lies, and the criminal defendants in it."""

from msgspec import Struct

from panjue.document import entries, party_bounds
from panjue.document.dates import read_date
from panjue.document.mentions import named_in_passing
from panjue.document.names import is_masked, kind_of
from panjue.document.roles import PROSECUTORS, standing
from panjue.records import PartyKind, Sex

MAX_DEFENDANTS = 1000


class Party(Struct, gc=False):
    """A criminal defendant. `start` and `end` bound their own paragraph, role words included."""

    name: str
    masked: bool
    kind: PartyKind
    sex: Sex | None
    birth_date: str | None
    role: str
    start: int
    end: int


class PartyList(Struct, gc=False):
    """`start` is where the heading ends and `end` where the account of the proceedings starts."""

    start: int
    end: int
    defendants: list[Party]
    cut: bool = False


def read_parties(text: str) -> PartyList:
    """Find the party list and read its criminal defendants, in order."""
    start = party_bounds.find_start(text)
    if start is None:
        return _without_list(text, 0, 0)
    if not text.startswith(PROSECUTORS, start) and not party_bounds.is_criminal_heading(text, start):
        return PartyList(start, start, [])
    end, marker = party_bounds.find_end(text, start)
    found = PartyList(start, end, [])
    defendants = found.defendants
    by_name: dict[str, Party] = {}
    current = None
    for entry in entries.ENTRY.finditer(text, start, marker):
        role, name, sex, born = entry.group("role", "short_name", "sex", "born")
        accused = standing(role)
        if accused == "other" and not current:
            continue
        at = entry.start()
        if accused == "other":
            if current and at < found.end and entries.ends_paragraph(text, role, at):
                current.end, current = at, None
            continue
        if at >= end and not sex:
            continue
        if not (name and sex) and not (name := entries.read_name(text, entry, start, end, bool(by_name))):
            continue
        known = by_name.get(name)
        again = known is not None and entries.is_mentioned_again(text, entry, name, known.sex is not None)
        if current and not (again and known is current):
            current.end, current = at, None
        if again or (accused == "unstated" and not entries.is_called_defendant(text, name, at, end)):
            continue
        if len(defendants) == MAX_DEFENDANTS:
            found.cut = True
            break
        if at >= end:
            found.end = party_bounds.end_of_unstopped_list(text, entry.end("sex"), marker)
        by_name[name] = current = Party(
            name,
            is_masked(name),
            kind_of(name, role),
            entries.SEXES.get(sex),
            born and read_date(born),
            role,
            at,
            found.end,
        )
        defendants.append(current)
    if not defendants:
        return _without_list(text, start, end)
    if current and current.role == "罪犯":
        name_end = current.start + len(current.role) + len(current.name)
        current.end = found.end = party_bounds.start_of_served_sentence(text, name_end, found.end)
    for party in defendants:
        if party.kind == "person" and not (party.sex and party.birth_date):
            party.sex = party.sex or entries.read_sex(text, party.name, party.start, party.end)
            party.birth_date = party.birth_date or entries.read_birth_date(text, party.start, party.end)
    return found


def unlisted_party(name: str, role: str = "", at: int = 0) -> Party:
    """A defendant who has no paragraph in the party list."""
    return Party(name, is_masked(name), kind_of(name, role), None, None, role, at, at)


def _without_list(text: str, start: int, end: int) -> PartyList:
    if start == end:
        start = end = party_bounds.start_of_body(text)
    named = named_in_passing(text, end)
    return PartyList(start, end, [unlisted_party(name, role, end) for name, role in named])
