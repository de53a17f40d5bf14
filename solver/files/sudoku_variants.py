"""Variants are written just as plain Sudoku is, and only their name tells them apart."""

import re

from solver.errors import InputError

_NAMES = re.compile(
    r"sudoku[-_ ]?x(?![a-z])|(?<![a-z])x[-_ ]?sudoku|killer|jigsaw|diagonal|irregular|squiggly|nonomino"
    r"|windoku|hyper[-_ ]?sudoku|samurai|thermo|kropki|sandwich|consecutive|anti[-_ ]?(?:knight|king)"
    r"|disjoint|argyle|asterisk|girandola|cent(?:er|re)[-_ ]?dot|odd[-_ ]?even|even[-_ ]?odd"
    r"|greater[-_ ]?than|(?:colou?r|arrow)[-_ ]?sudoku|futoshiki|kenken|kendoku|str8ts"
    r"|(?<![a-z])(?:hyper|xv)(?![a-z])|(?<=/)x(?=/)",
    re.IGNORECASE,
)


def refuse_variant(text: str, where: str) -> None:
    if named := _NAMES.search(text):
        raise InputError(
            f"{where} names a variant, {named[0]!r}, whose rules would be lost; "
            "if it is a plain Sudoku, give the cells alone, and otherwise type it as a puzzle file"
        )
