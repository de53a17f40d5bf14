from tests.solver.cases import Case
from tests.solver.classics import typed, written

# 8 and 9 are left, and 1+2 differs from 4+8 by 9.
SQUARE = typed("square-numbers", "1 # 2 # 3|# [9] # grey #|4 # . # 5|# grey # grey #|6 # 7 # .")
# The double can lie only in the area of three, so the pair below it starts with 1.
PUT = typed("put-numbers", ". .|. .", regions=["a a", "a b"], pairs="1-2 1-1")

CASES = [
    Case(
        SQUARE,
        written("..... ..... ..8.. ..... ....9"),
        [
            ("cell", SQUARE, written("..... ..... ..0..")),
            ("given", SQUARE, written("8")),
            ("once", SQUARE, written("..... ..... ..8.. ..... ....8")),
            ("difference", SQUARE, written("..... ..... ..9..")),
        ],
    ),
    Case(
        PUT,
        written("11 12"),
        [
            ("cell", PUT, written("A.")),
            ("given", PUT.with_tokens({(0, 0): "1"}), written("2.")),
            ("area", PUT, written("12 11")),
            ("pairs", PUT, written("11 11")),
        ],
    ),
]
