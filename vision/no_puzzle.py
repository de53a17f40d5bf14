"""Says why a page gave no board."""

from solver.clues.graphs import Graph
from vision import problems
from vision.find.hexagons.lattice import MAX_CELLS
from vision.find.ruled.lattice import MAX_SIDE
from vision.find.search import Finds
from vision.find.unruled.spots import MAX_SPOTS
from vision.input import quality
from vision.input.page import Page
from vision.input.pyramid import Pyramid
from vision.mesh import Mesh, corner_lattice
from vision.text.names import Names
from vision.text.naming import names_on
from vision.text.page_text import read_text

OVERSIZED = problems.Oversized(
    f"{MAX_SIDE} squares a side, {MAX_CELLS} hexagons, or {MAX_SPOTS} places with no grid lines"
)
# With no board to measure by, a page is taken to be this many cells wide.
_CELLS_TO_A_PAGE = 20


def why_none(page: Page, finds: Finds | None) -> list[problems.Problem]:
    """`finds` is None if only silhouettes were sought."""
    if finds is None:
        return [problems.NoFigure()]
    if finds.oversized:
        return [OVERSIZED]
    names = names_of_page(page, finds.pyramid)
    if names.other:
        return [problems.NotOffered(names.other)]
    if graphs := [genre for genre in names.genres if genre.layout.has(Graph)]:
        return [problems.NoGraph(graphs[0].name)]
    if names.typed_only:
        return [problems.TypedOnly(names.typed_only)]
    return [problems.Unnamed()] if finds.is_plain else quality.page_faults(page, finds.pyramid)


def names_of_page(page: Page, pyramid: Pyramid) -> Names:
    middle = Mesh(
        (corner_lattice(1, _CELLS_TO_A_PAGE) + 0.5) * pyramid.width / _CELLS_TO_A_PAGE
        + (0, pyramid.height / 2)
    )
    return names_on(middle, read_text(page, pyramid, [middle], [middle]))
