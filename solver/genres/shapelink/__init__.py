"""Shapelink and its variants, from the Berkeley mini Math Tournament 2024."""

from functools import partial

from solver.clues.grids import Squares
from solver.clues.in_cells import Numbers, Symbols
from solver.clues.layout import Layout
from solver.genre import Genre
from solver.genres.shapelink.build import build
from solver.genres.shapelink.check import check
from solver.genres.shapelink.draft import draft
from solver.genres.shapelink.variant import MAX_SIZE, MYSTERY, Variant
from solver.genres.shapelink.wording import WORDING
from solver.puzzle.atoms import Atom, atoms_of
from solver.puzzle.marks import Marks
from solver.puzzle.symbols import SHAPES


def _polygons_only(marks: Marks) -> frozenset[Atom]:
    """Holes follow from the lines, and Flow's routes may vary."""
    return atoms_of(Marks(polygons=marks.polygons))


def _genre(name: str, variant: Variant) -> Genre:
    return Genre(
        id=f"shapelink-{name}",
        name=f"Shapelink {name.title()}",
        section="Shapelink",
        variant_of="shapelink",
        printed_as=(name,),
        known_by_layout=True,
        layout=Layout(
            Squares(max_size=MAX_SIZE, ragged=True, dots=True),
            Symbols((MYSTERY, *SHAPES)),
            Numbers("area", circled=variant.districts),
            marks=("polygons", "paths", "shaded") if variant.flow else ("polygons", "shaded"),
        ),
        build=partial(build, variant),
        check=partial(check, variant),
        rule_texts=variant.rule_texts,
        wording=WORDING,
        essence=_polygons_only,
        optional_marks=("shaded",),
        draft=partial(draft, variant),
    )


GENRES = (
    _genre("basic", Variant()),
    _genre("tangram", Variant(covered=True)),
    _genre("ghosts", Variant(covered=True, ghosts=True)),
    _genre("districts", Variant(covered=True, districts=True)),
    _genre("flow", Variant(covered=True, flow=True)),
)
