"""The model of a Shapelink puzzle, rule by rule."""

from solver.engine.model import FALSE, Model
from solver.genres.shapelink.clues import Clues
from solver.genres.shapelink.districts import Enclosure, circled_clues, clear_of_districts
from solver.genres.shapelink.flow import Flow
from solver.genres.shapelink.holes import Holes
from solver.genres.shapelink.placements import list_placements
from solver.genres.shapelink.polygons import Polygons
from solver.genres.shapelink.shapes import STRIDE, cell_at
from solver.genres.shapelink.variant import Variant
from solver.puzzle.atoms import Atom
from solver.puzzle.puzzle import Puzzle


def build(variant: Variant, puzzle: Puzzle, model: Model) -> None:
    clues = Clues(puzzle)
    anchors = list_placements(variant, clues, model)
    if model.narrowed and model.explaining:
        return
    if clues.circled and not model.explaining:
        anchors = clear_of_districts(model, clues, anchors)
    polygons = Polygons(model, clues, anchors)
    if variant.flow:
        flow = Flow(model, clues, polygons)
        drawn, fills = flow.drawn, flow.fills
    else:
        drawn, fills = polygons.lines, polygons.fills
        clones = model.rule("clones")
        for placed in polygons.placed.values():
            clones.at_most_one(placed.values())
    empty = {place: ~literal for place, literal in fills.items()}

    touching = model.rule("touching")
    for place in fills:
        diagonals = ((place, place + STRIDE + 1), (place + 1, place + STRIDE))
        touching.at_most_one(drawn.get(line, FALSE) for line in diagonals)

    for place in clues.mysteries:
        model.clue("mystery-clue", cell_at(place)).all_of([polygons.fills[place]])
    for place, family in clues.shapes.items():
        _shape_clue(model, polygons, place, family)

    holes = Holes(model, clues, empty)
    if variant.ghosts:
        holes.forbid_ghosts()
    if variant.districts:
        circled_clues(model, clues, polygons, empty)
        enclosure = Enclosure(model, polygons)
        for place in empty:
            rule = model.rule("covering", at=[cell_at(place)])
            enclosure.require(rule, place, empty[place], *(~clued for clued in holes.clued[place]))
    elif variant.covered:
        for place in empty:
            model.rule("covering", at=[cell_at(place)]).any_of(holes.clued[place], empty[place])

    for line, literal in drawn.items():
        step = Atom("step", tuple(map(cell_at, line)))
        model.marks[step], model.answer[step] = literal, polygons.lines[line]
    for place, literal in empty.items():
        model.marks[Atom("shaded", (cell_at(place),))] = literal


def _shape_clue(model: Model, polygons: Polygons, place: int, family: str) -> None:
    rule = model.clue("shape-clue", cell_at(place))
    rule.all_of([polygons.fills[place]])
    # Otherwise no polygon of another family was listed through this cell.
    if model.explaining:
        through = [
            literal
            for shape, placed in polygons.placed.items()
            if shape.family == family
            for anchor, literal in placed.items()
            if shape.filled << anchor >> place & 1
        ]
        rule.any_of(through)
