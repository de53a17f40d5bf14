"""Links to a board's files. The browser adds how the board is shown at the moment of the click."""

from dataclasses import replace

from puzzlelens.files.encoding import encoded
from puzzlelens.files.outputs import picture_suffix, stem_of
from puzzlelens.files.saving import puzzle_text
from puzzlelens.page.board.figures import Json
from puzzlelens.page.editing.work_entries import marks_in
from puzzlelens.page.state.drafts import Draft
from puzzlelens.page.state.links import Links, Query
from puzzlelens.page.state.location import number_in
from puzzlelens.results import pictures
from puzzlelens.results.records import Found, Solved
from puzzlelens.results.report import link_of
from solver.puzzle.puzzle import Puzzle


def solution_links(links: Links, owner: str, solved: Solved) -> list[Json]:
    found = solved.found
    document = found.origin.document if found.origin else None
    stem, suffix = stem_of(found.origin, found.page), picture_suffix(found.origin)

    def picture(query: Query, suffix: str = suffix) -> bytes:
        second, opacity = "second" in query, min(number_in(query.get("opacity", ""), 100), 100) / 100
        if "clean" in query:
            return encoded(pictures.on_clean_board(solved, second=second, opacity=opacity), suffix)
        return encoded(pictures.overlay([solved], second=second, opacity=opacity), suffix)

    def pdf(query: Query) -> bytes:
        if "clean" in query or not document:
            return pictures.clean_pdf([solved], [solved])
        if document.kind == "pdf":
            return pictures.solved_pdf(document, [found.page], [solved], second="second" in query)
        return picture(query, ".pdf")

    return [
        {"label": "Image", "href": links.download((owner, "image"), f"{stem}-solved{suffix}", picture)},
        {"label": "PDF", "href": links.download((owner, "pdf"), f"{stem}-solved.pdf", pdf)},
    ]


def puzzle_link(links: Links, owner: str, found: Found, puzzle: Puzzle) -> Json:
    name = f"{stem_of(found.origin, found.page)}.toml"
    href = links.download((owner, "file"), name, lambda query: puzzle_text(puzzle).encode())
    return {"label": "Puzzle file", "href": href}


def site_links(shown: Found | Solved) -> list[Json]:
    href = link_of(shown)
    return [{"label": "Open in puzz.link", "href": href, "external": True}] if href else []


def work_link(links: Links, found: Found, puzzle: Puzzle, pad: Draft) -> Json:
    def text(query: Query) -> bytes:
        return puzzle_text(replace(puzzle, answer=marks_in(puzzle, pad.entries))).encode()

    name = f"{stem_of(found.origin, found.page)}-work.toml"
    return {"label": "Save with my work", "href": links.download(pad.id, name, text)}
