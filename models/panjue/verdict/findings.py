"""Tie each charge and penalty in a verdict to the people whom it concerns."""

import re
from collections.abc import Sequence

from msgspec import Struct

from panjue.document.parties import Party
from panjue.law.charges import lookup
from panjue.records import Charge, ReviewReason, Sentence, Span
from panjue.verdict.clauses import FIRST_PLACEHOLDER, spelt_out
from panjue.verdict.items import Item
from panjue.verdict.sentence import is_supplementary, read_penalties, supplemented

# A listed defendant's place in the party list, or the name of someone who is not in it.
Person = int | str


_NEAR = 3000
# More than one count of a real verdict has; each of its people gets each of its charges.
_MOST_AT_ONCE = 100


class Finding(Struct, gc=False):
    """What one item says of one person. `merged` are earlier charges whose sentence is merged into this."""

    charges: list[Charge] = []
    merged: list[Charge] = []
    counts: list[Sentence] = []
    total: Sentence | None = None
    acquitted: bool = False


def catalogued(name: str, confidence: float | None = None, span: Span | None = None) -> Charge:
    """A charge as written, with what the catalogue knows of it."""
    return Charge(name, *(lookup(name) or (None, None, None)), confidence, span)


class FindingReader:
    """Reads one passage, item by item. Who is being spoken of carries over from one item to the next.

    Names and charges gather, in either order, until a penalty or the start of the next pair settles them.
    """

    def __init__(self, text: str, span: Span, parties: Sequence[Party], doubts: set[ReviewReason]) -> None:
        self._text, (self._at, self._end) = text, span
        self._parties = parties
        self._doubts = doubts
        self._subjects: list[Person] = [0] if len(parties) == 1 else []
        self._judged: set[Person] = set()
        self.met_unlisted = False

    def read(self, item: Item) -> dict[Person, Finding]:
        self._found: dict[Person, Finding] = {}
        self._names: list[Person] = []
        self._charges: list[Charge] = []
        self._last_charges: list[Charge] = []
        self._unsentenced: list[Finding] = []
        self._pronounces = item.action == "pronounce"
        self._name_confidence = 1.0
        untagged: list[Person] = []
        leader = ""
        earlier = total = alleged = broken = False
        for kind, value, confidence in item.cues:
            if kind == "name" or kind == "charge":
                if self._names and self._charges and kind == leader:
                    self._unsentenced += self._settle(alleged, untagged)
                if not (self._names or self._charges):
                    leader = kind
                if kind == "name":
                    person = self.person(value)
                    earlier = earlier and person in self._subjects
                    self._names.append(person)
                    untagged = []
                    self._name_confidence = min(self._name_confidence, confidence)
                elif earlier:
                    self._merge(self.charge(value, confidence))
                else:
                    self._charges.append(self.charge(value, confidence))
            elif kind == "penalty":
                if total or not earlier:
                    self._sentence(read_penalties(value), total, untagged)
                if broken:
                    self._doubts.add("low_confidence")
                total = alleged = broken = False
            elif kind == "stop":
                if self._charges and (self._names or value == "。" or alleged):
                    self._settle(alleged, untagged)
                self._unsentenced, untagged = [], []
                if value == "。":
                    self._names, self._subjects = [], self._names[:_MOST_AT_ONCE] or self._subjects
                earlier = alleged = broken = False
            elif kind == "listed":
                untagged.append(self.person(value))
            elif kind == "total":
                total, earlier = True, False
            elif kind == "earlier":
                # 原判… opens a recital; only after a pronouncement does it turn to an earlier conviction.
                earlier = bool(self._judged) and self._pronounces
                total = False
            elif kind == "current":
                earlier = False
            elif kind == "alleged":
                alleged = True
            elif kind == "acquit":
                self._names, self._charges = self._names or untagged, []
                for finding in self._settle(False, []):
                    finding.acquitted = True
            elif kind == "quote" or kind == "close":
                # 对甲、乙的定罪部分，即甲犯…: the names so far say whose part it is, not whose charge follows.
                if self._charges:
                    self._settle(alleged, untagged)
                self._names, untagged = [], []
            elif kind == "passes":
                if self._last_charges and not (self._charges or self._names or earlier or total):
                    self._doubts.add("unknown_charge")  # a further penalty, whose charge was not read
            elif kind == "unread":
                self._doubts.add("unclear_sentence")
            elif kind == "broken":
                broken = True
        if self._charges:
            self._settle(alleged, untagged)
        return self._found

    def person(self, written: str) -> Person:
        if len(written) == 1 and 0 <= (place := ord(written) - FIRST_PLACEHOLDER) < len(self._parties):
            return place
        self.met_unlisted = True
        return spelt_out(written, self._parties)

    def charge(self, value: tuple[str, str], confidence: float) -> Charge:
        name, written = value
        start = self._text.find(written, self._at, min(self._end, self._at + _NEAR))
        if start >= 0:
            self._at = start + len(written)
            return catalogued(name, confidence, (start, self._at))
        # The text has spaces or an aside inside the charge, or a defendant's name is part of it.
        spaced = r"(?:\s|[（(][^（()）]{1,12}[）)]){0,9}".join(
            map(re.escape, spelt_out(written, self._parties))
        )
        found = re.compile(spaced).search(self._text, self._at, self._end)
        self._at = found.end() if found else self._end
        return catalogued(spelt_out(name, self._parties), confidence, found.span() if found else None)

    def _settle(self, only_alleged: bool, untagged: list[Person]) -> list[Finding]:
        """Give the gathered charges to the gathered names, or else to whoever was last spoken of."""
        if len(self._names) > _MOST_AT_ONCE or len(self._charges) > _MOST_AT_ONCE:
            self._doubts.add("too_many_defendants")
            del self._names[_MOST_AT_ONCE:], self._charges[_MOST_AT_ONCE:]
        if self._names:
            self._subjects = [self._among_namesakes(name) for name in dict.fromkeys(self._names)]
        elif self._charges and not set(untagged) <= set(self._subjects):
            # Someone else is named here whom the tagger passed over, so the charge may be theirs.
            self._subjects = []
        charges = [] if only_alleged else self._charges
        for charge in charges:
            charge.confidence = min(charge.confidence or 0.0, self._name_confidence)
        self._names, self._charges, self._name_confidence = [], [], 1.0
        if charges:
            self._last_charges = charges
            self._judged.update(self._subjects)
            if not self._subjects and self._pronounces:
                self._doubts.add("unattributed_charge")
        findings = [self._found.setdefault(person, Finding()) for person in self._subjects]
        for finding in findings:
            finding.charges += charges
        return findings

    def _among_namesakes(self, person: Person) -> Person:
        """Two people under one mask are judged in the order in which they are listed."""
        if person not in self._judged or isinstance(person, str) or not self._charges:
            return person
        name = self._parties[person].name
        namesakes = (n for n, party in enumerate(self._parties) if party.name == name)
        return next((n for n in namesakes if n not in self._judged), person)

    def _merge(self, charge: Charge) -> None:
        for finding in self._settle(False, []):
            finding.merged.append(charge)

    def _sentence(self, sentences: Sequence[Sentence], is_total: bool, untagged: list[Person]) -> None:
        # 以盗窃罪判处被告人甲…，判处被告人乙…
        if not (self._charges or is_total or self._unsentenced or self._judged.issuperset(self._names)):
            self._charges = self._last_charges
        supplements = not self._charges and is_supplementary(sentences[0])
        if supplements and not (self._names or self._found or is_total):
            return  # an order about paying a fine, which passes none
        charges = len(self._charges)
        findings = [*(each for each in self._unsentenced if not each.counts), *self._settle(False, untagged)]
        findings = list({id(finding): finding for finding in findings}.values())
        self._unsentenced = []
        if len(sentences) > 1 and len(sentences) != len(findings):
            if len(sentences) != charges:
                self._doubts.add("unclear_sentence")
            for finding in findings:
                finding.counts += sentences
            return
        for place, finding in enumerate(findings):
            sentence = sentences[place % len(sentences)]
            if finding.total and not charges and (supplements or not is_total):
                finding.total = supplemented(finding.total, sentence)
            elif is_total:
                finding.total = sentence
            elif supplements and finding.counts:
                finding.counts[-1] = supplemented(finding.counts[-1], sentence)
            else:
                finding.counts.append(sentence)
