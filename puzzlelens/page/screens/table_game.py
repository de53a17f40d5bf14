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
from solver.silhouettes.piece_sets import described
from solver.silhouettes.pieces import piece_named
from vision.draw.marks import PIECE_COLOURS
from vision.draw.piece_sheet import piece_sheet

SIDES = range(10, 61)
"""Millimetres that a printed piece's side may have."""


def _games() -> dict[str, tuple[str, Wanted]]:
    """Each with its name, by its word in the address."""
    return {
        **{version: (genre_name(version), Wanted(version)) for version in meant_by("hullgrams", ())},
        "any-angle": ("Any angle", Wanted.of("hullgrams", "4 squares", "any")),
        "circles": ("With circles", Wanted.of("hullgrams", "2 squares, 2 circles", "any")),
    }


def table_game(desk: Desk, at: Location) -> None:
    games = _games()
    game, seed = at.genre if at.genre in games else next(iter(games)), number_in(at.seed, desk.first_deal)
    at = at.but(genre=game, seed=str(seed), sliding="yes" if at.sliding == "yes" else "")
    dealt = generate_one(games[game][1], seed, sliding=bool(at.sliding))
    listed = [f"Pieces: {described(own)}, at any angle."] if (own := dealt.puzzle.pieces) else []
    names = pieces_of(dealt.puzzle)

    def sheet(query: Query) -> bytes:
        return piece_sheet(names, min(max(number_in(query.get("side", ""), 25), SIDES[0]), SIDES[-1]))

    text.tabs("Version", {name: at.but(genre=each) for each, (name, _) in games.items()}, at, "pills")
    settings = {"Corner to corner": at.but(sliding=""), "Sliding (harder)": at.but(sliding="yes")}
    text.tabs("Difficulty", settings, at, "pills")
    component.mount(
        "table",
        drafts=[desk.share(desk.drafts[SETTINGS])],
        name=f"Silhouette {seed}",
        rules=[*listed, *genre_of(dealt.puzzle.genre).rules[len(listed) :]],
        piece=piece_named(names[0]).corners,
        outline=dealt.puzzle.figure.outlines[0],
        laid=list(zip(dealt.solution.polygons if dealt.solution else (), PIECE_COLOURS, strict=False)),
        next=at.but(seed=str(seed + 1)).link,
        sheet=desk.links.download(game, f"{game}-pieces.pdf", sheet),
        sides=[SIDES[0], SIDES[-1]],
    )
