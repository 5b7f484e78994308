"""The time, place and means of an offence, from the phrases of the facts that the court found."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Literal

from panjue.document.cleaning import clean
from panjue.phrases import PhraseModel, Phrases, load_phrase_model
from panjue.phrases.circumstances.facts import find_account, offence_sentences
from panjue.phrases.circumstances.wording import MEANS_ENDING, is_plain, place_end, time_end
from panjue.records import Circumstance, Span, Summary

MAX_CIRCUMSTANCES = 30

_EAGERNESS = 3.2
_MAX_SENTENCES = 200
_NAMED_WITHIN = 60  # characters; a sentence that names the defendant later is mostly about somebody else
_ACCUSED = ("被告", "上诉人")
_PREPOSITION = re.compile("通过|[于在自从至到以用]")
# The model knows these as verbs, but they bring in a means as 以 does.
_MEANS_VERB = re.compile("采用|采取|利用")
# Most accounts open with their date, and no preposition: 1、2019年3月5日，…
_OPENING = re.compile(r"[\s、，,：:]{0,8}(?:[（(]?[\d一二三四五六七八九十]{1,2}[）)、.．]\s{0,3})?")
# （女，住某市，另案处理）
_ASIDE = re.compile(r"[（(][^（()）]{0,200}$")
# 在某市工作期间 is no place, and whoever is 送到 or 住在 one did nothing there.
_PERIOD = ("期间", "过程中", "情况下", "之前", "之后", "以后")
# 于2010年任某站站长: a career, but not 在任某站站长期间
_CAREER = re.compile(
    r"[，,]?(?:被告人[^，,]{2,4}?)?(?:先后|开始)?(?:[担兼历]?任(?![^，,]{0,40}(?:期间|时|便利|之便))|系|工作[，,]|上班)"
)
_NOT_THE_SCENE = tuple("送住位设回运寄发销调迁")


def add_circumstances(texts: Sequence[str], summaries: Sequence[Summary]) -> None:
    """Set each summary's `circumstances`, with spans into its text."""
    cleaned = [clean(text) for text in texts]
    shown = [each.text for each in cleaned]
    sentences = [_sentences(text, summary) for text, summary in zip(shown, summaries, strict=True)]
    phrases = iter(
        _model().find(
            text[start:end] for text, spans in zip(shown, sentences, strict=True) for start, end in spans
        )
    )
    for source, spans, summary in zip(cleaned, sentences, summaries, strict=True):
        distinct: dict[str, Circumstance] = {}
        for start, end in spans:
            for found in sorted(_read(source.text[start:end], next(phrases)), key=lambda each: each.span):
                found.span = source.original((start + found.span[0], start + found.span[1]))
                distinct.setdefault(found.text, found)
        summary.circumstances = list(distinct.values())[:MAX_CIRCUMSTANCES]


@cache
def _model() -> PhraseModel:
    """Eager, as its treebank seldom ends a phrase at a comma, and the allow-lists drop what is wrong."""
    shipped = load_phrase_model()
    return replace(shipped, for_text=shipped.for_text.eager(_EAGERNESS))


def _sentences(text: str, summary: Summary) -> list[Span]:
    """Those in which the court tells what somebody whom it convicts did."""
    convicted = tuple(each.name for each in summary.defendants if each.outcome == "convicted")
    others = [each.name for each in summary.defendants if each.outcome != "convicted"]
    # A ruling on a sentence being served finds facts of life in prison.
    if not convicted or summary.redacted or summary.procedure == "sentence_change":
        return []
    account = find_account(text, may_adopt=not others)
    if not account:
        return []
    cues = convicted if others else (*convicted, *_ACCUSED)
    return [
        (start, end)
        for start, end in islice(offence_sentences(text, account), _MAX_SENTENCES)
        if any(text.find(cue, start, min(start + _NAMED_WITHIN, end)) >= 0 for cue in cues)
        and not any(text.find(name, start, end) >= 0 for name in others)
    ]


def _read(sentence: str, found: Phrases) -> Iterator[Circumstance]:
    """With spans into the sentence."""
    opening = _OPENING.match(sentence).end()  # type: ignore[union-attr]
    read: list[tuple[Literal["time", "place", "means"], int, int | None]]
    read = [("time", opening, time_end(sentence, opening))]
    for verb in _MEANS_VERB.finditer(sentence):
        read.append(("means", verb.start(), _means_end(sentence, verb.end())))
    for start, end in found.phrases + found.nested:
        preposition = _PREPOSITION.match(sentence, start)
        if not preposition:
            continue
        after = preposition.end()
        if preposition[0] in ("以", "用", "通过"):
            read.append(("means", start, _means_end(sentence, after)))
        elif preposition[0] not in "至到" and (time := time_end(sentence, after)):
            read.append(("time", start, time))
        elif preposition[0] in "在于至到" and _is_scene(sentence, start, end):
            read.append(("place", start, place_end(sentence, after, end)))
    for kind, start, stop in read:
        if stop and not (
            _CAREER.match(sentence, stop) or _ASIDE.search(sentence, max(start - 200, 0), start)
        ):
            yield Circumstance(kind, sentence[start:stop], (start, stop))


def _is_scene(sentence: str, start: int, end: int) -> bool:
    return not (sentence.endswith(_NOT_THE_SCENE, 0, start) or sentence.endswith(_PERIOD, start, end))


def _means_end(sentence: str, at: int) -> int | None:
    ending = MEANS_ENDING.search(sentence, at, at + 40)
    if ending and (ending.start() == at or is_plain(sentence[at : ending.start()], "means")):
        return ending.end()
    return None
