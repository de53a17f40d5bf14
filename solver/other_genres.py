"""Names of puzzles that are not offered, so that a page of one is turned down and not solved as another."""


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


OTHER_GENRES = _names(
    """aqre, aquapelago, aquarium, araf, arrow flow, balance loop, barns, canal view, castle wall,
    cave, chocona, choco banana, compass, corral, country road, cross the streams, crossword,
    cryptogram, doppelblock, double back, double choco, galaxies, geradeweg, haisu,
    heyawake, icebarn, inshi no heya, isowatari, japanese sums, kakurasu, kojun, kropki,
    kurodoko, kuromasu, kurotto, lits, magic square, magnets, makaro, maxi loop, minesweeper, mintonette,
    mochikoro, moon or sun, nanro, norinori, nuribou, nurimisaki, pentominous, pentopia, ripple effect,
    sashigane, shakashaka, shimaguni, simple loop, slalom, slant, snake, square jam,
    statue park, stostone, straights, sukoro, tango, tapa, tatamibari, tentai show, tetrochain,
    thermometers, voxas, wordle, yajilin, yajisan kazusan, yin yang,
    hole loop, multi level graph, oulu blocks, oulu tronic, pyramid folding, ribbons, scramble, scrambled,
    three level stack, tower of oulu, twelve face cube, two piece folding,
    celtic knots, skewer, tri lines"""
)

FURTHER_RULES = _names(
    """anti, antiking, antiknight, argyle, arrow, asterisk, battenburg, between, centre dot, center dot,
    chess, clone, color, colour, colored, coloured, consecutive, deficit, diagonal, digital, disjoint, even,
    extra regions, fortress, frame, girandola, greater than, hyper, inequality, killer, king, knight, kropki,
    liar, little killer, minesweeper, moving, multi, nonconsecutive, odd, outside, palindrome, product,
    quadruple, renban, retrograde, samurai, sandwich, skyscraper, skyscrapers, sums, surplus, thermo,
    thermometer, toroidal, weighted, whisper, whispers, windoku, x, xv"""
)
"""Words that, beside the name of a genre, make it another puzzle."""

SAME_RULES = _names(
    """a, advanced, beginner, big, chaos, classic, daily, diabolical, difficult, easy, evil, expert, extreme,
    fiendish, free, gentle, giant, hard, intermediate, irregular, jigsaw, junior, kids, large, le, medium,
    mega, mini, moderate, my, new, one, our, plain, printable, puzzle, regular, s, simple, small, squiggly,
    standard, super, the, today, tough, tricky, weekend, weekly"""
)
"""Words that often stand before the name of a genre and change nothing."""


def is_coined(word: str) -> bool:
    """Whether the word is made from Sudoku's name, as those of its many variants are."""
    return len(word) > len("sudoku") + 1 and any(part in word.lower() for part in ("doku", "sudok"))
