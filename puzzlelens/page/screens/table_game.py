"""HullGrams on a tablet: a silhouette at true size, to lay real pieces on."""

from puzzlelens.actions.generating import generate_one
from puzzlelens.actions.scanning import Wanted
from puzzlelens.page import component, text
from puzzlelens.page.state.desk import SETTINGS, Desk
from puzzlelens.page.state.links import Query
from puzzlelens.page.state.location import Location, number_in
from puzzlelens.results.wording import genre_name
from solver.catalogue import genre_of
from solver.silhouettes.laying import meant_by, pieces_of
from solver.silhouettes.pieces import piece_named
from vision.draw.marks import PIECE_COLOURS
from vision.draw.piece_sheet import piece_sheet

SIDES = range(10, 61)
"""Millimetres that a printed piece's side may have."""


def table_game(desk: Desk, at: Location) -> None:
    versions = meant_by("hullgrams", ())
    genre, seed = at.genre if at.genre in versions else versions[0], number_in(at.seed, desk.first_deal)
    at = at.but(genre=genre, seed=str(seed))
    dealt = generate_one(Wanted(genre), seed)
    names = pieces_of(dealt.puzzle)

    def sheet(query: Query) -> bytes:
        return piece_sheet(names, min(max(number_in(query.get("side", ""), 25), SIDES[0]), SIDES[-1]))

    text.tabs("Version", {genre_name(each): at.but(genre=each) for each in versions}, at, "pills")
    component.mount(
        "table",
        drafts=[desk.share(desk.drafts[SETTINGS])],
        name=f"Silhouette {seed}",
        rules=genre_of(genre).rules,
        piece=piece_named(names[0]).corners,
        outline=dealt.puzzle.figure.outlines[0],
        laid=list(zip(dealt.solution.polygons if dealt.solution else (), PIECE_COLOURS, strict=False)),
        next=at.but(seed=str(seed + 1)).link,
        sheet=desk.links.download(genre, f"{genre}-pieces.pdf", sheet),
        sides=[SIDES[0], SIDES[-1]],
    )
