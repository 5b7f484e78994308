"""Fit the shipped phrase model again: python -m panjue.phrases.rebuild TRAIN.jsonl"""

import sys

from panjue.errors import PanjueError
from panjue.phrases.files import read_annotated
from panjue.phrases.fitting import fit_phrase_model
from panjue.phrases.model import SHIPPED

_CREDIT = "UD Chinese GSD (Mo Shen, Ryan McDonald) and GSDSimp (Peng Qi, Koichi Yasuoka), CC BY-SA 4.0"


def rebuild(paths: list[str]) -> str:
    sentences = read_annotated(paths)
    if any(sentence.patent for sentence in sentences):
        raise PanjueError("the patents' licence is unclear, so nothing shipped may learn from them")
    model = fit_phrase_model(sentences, trained_on=f"{len(sentences):,} sentences of {_CREDIT}")
    SHIPPED.write_bytes(model.to_bytes())
    return model.name


if __name__ == "__main__":
    try:
        print(rebuild(sys.argv[1:]))
    except PanjueError as error:
        sys.exit(str(error))
