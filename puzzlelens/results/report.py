"""Results as JSON. docs/json.md describes every key, and they are all a promise."""

from collections.abc import Iterable
from dataclasses import fields

from puzzlelens.results.clue_json import Json as Json
from puzzlelens.results.clue_json import clues_json, place_json
from puzzlelens.results.records import Checked, Found, Hint, Record, Solved, found_of
from puzzlelens.results.wording import unconfirmed_lines
from solver.catalogue import genres_named
from solver.puzzle.atoms import marks_of
from solver.puzzle.doubt import Doubt, MarkDoubt
from solver.puzzle.marks import Marks
from solver.puzzle.places import AmongCells, NotCell, Place, only_cells
from solver.puzzle.puzzle import Entry, Puzzle


def as_json(record: Record) -> Json:
    found, puzzle = found_of(record), record.puzzle
    genre = genres_named(puzzle.genre)[0]
    entry: Json = {
        "source": found.source,
        "page": found.page,
        "title": puzzle.title,
        "genre": puzzle.genre,
        "genre_source": found.genre_source,
        "candidates": found.candidates,
        "suspected": found.suspected,
        "grid": puzzle.grid,
        "tiling": None if puzzle.silhouette or puzzle.panels else puzzle.tiling,
        **clues_json(puzzle),
        "options": {
            option.key: option.value_of(puzzle.option(option)) for option in genre.options_in(puzzle)
        },
        "link": link_of(record),
        "to_image": _to_image(found, puzzle),
        "confidence": _confidence(found),
        "doubts": [_doubt(doubt) for doubt in record.doubts if not isinstance(doubt.cell, NotCell)],
        "list_doubts": [_doubt(doubt) for doubt in record.doubts if isinstance(doubt.cell, Entry)],
        "place_doubts": [_doubt(doubt) for doubt in record.doubts if isinstance(doubt.cell, AmongCells)],
        "work_doubts": [_mark_doubt(doubt) for doubt in record.work_doubts],
        "drawn_on": found.drawn_on,
        "advice": found.advice,
    }
    if isinstance(record, Found):
        entry["answer"] = marks_json(puzzle.answer or Marks())
    if isinstance(record, Solved):
        entry |= {
            "answer": marks_json(record.answer),
            "mistakes": record.mistakes,
            "status": record.status,
            "solution": marks_json(record.solution),
            "second_solution": marks_json(record.second),
            "conflict": tuple(only_cells(record.conflict)),
            "conflict_places": _other_places(record.conflict),
            "reason": record.reason,
            **({"proved": record.proved} if record.status == "none" else {}),
            **({"overlap": round(record.overlap, 4)} if record.overlap is not None else {}),
            **({"margin": round(record.margin, 3)} if record.margin is not None else {}),
            **({"score": record.score} if genre.scoring else {}),
            "tried": dict(record.tried),
            "caveats": unconfirmed_lines(record),
        }
        entry |= {key: shown for key, shown in record.findings.items() if key not in entry}
    if isinstance(record, Checked):
        entry |= {
            "verdict": record.verdict,
            "broken": [{"rule": b.rule, "cells": b.cells, "message": b.message} for b in record.broken],
            "mistakes": record.mistakes,
            "answer": marks_json(record.answer),
            "doubtful_strokes": record.doubtful_strokes,
            "caveats": record.caveats,
        }
    if isinstance(record, Hint):
        entry |= {"answer": marks_json(record.progress), "doubtful_strokes": record.doubtful_strokes}
    return entry


def link_of(record: Record) -> str | None:
    """A board that is cut off, or of a genre that we lack, must not pass for a whole one of ours."""
    from solver.files.puzzlink import link_to  # Only JSON and the page need it.

    found = found_of(record)
    if found.turned_down or found.problem:
        return None
    return link_to(record.puzzle, record.solution if isinstance(record, Solved) else None)


def hint_json(hint: Hint) -> Json:
    place = {"kind": hint.kind, "message": hint.message, "where": hint.where}
    clues = {"clues": tuple(only_cells(hint.clues)), "clue_places": _other_places(hint.clues)}
    words = {"reasons": hint.reasons, "explanation": hint.explanation, "working": hint.working}
    words["outline"] = hint.outline
    rings = {"rings": tuple(only_cells(hint.rings)), "ring_places": _other_places(hint.rings)}
    shown = {"tint": hint.tint, **rings, "ruled_out": hint.ruled_out}
    return {**place, "mark": marks_json(hint.mark), **clues, **words, **shown}


def skipped_json(found: Found, reason: str) -> Json:
    """No grid and no genre: a board that was set aside must not pass for one that was read."""
    place = {"source": found.source, "page": found.page, "title": found.puzzle.title}
    return {**place, "to_image": _to_image(found, found.puzzle), "drawn_on": found.drawn_on, "reason": reason}


def marks_json(marks: Marks | None) -> Json | None:
    if marks is None:
        return None
    return {field.name: drawn for field in fields(marks) if (drawn := getattr(marks, field.name))}


def _other_places(places: Iterable[Place]) -> list[Json]:
    return [place_json(place) for place in places if isinstance(place, NotCell)]


def _doubt(doubt: Doubt) -> Json:
    return {
        **place_json(doubt.cell),
        "read": doubt.read,
        "alternatives": [token for token, _ in doubt.alternatives],
        "repaired": doubt.repaired_to is not None,
        "repaired_to": doubt.repaired_to,
        "confidence": round(float(doubt.confidence), 4),
        **({"of_walls": True} if doubt.of_walls else {}),
    }


def _mark_doubt(doubt: MarkDoubt) -> Json:
    read, *others = (
        marks_json(marks_of([atom] if atom else [])) for atom in (doubt.read, *doubt.alternatives)
    )
    return {
        "cells": doubt.cells,
        "read": read,
        "alternatives": others,
        "confidence": round(doubt.confidence, 4),
    }


def _confidence(found: Found) -> list[list[float]] | None:
    return [[round(float(p), 4) for p in row] for row in found.reading.confidence] if found.reading else None


def _to_image(found: Found, puzzle: Puzzle) -> list[list[float]] | None:
    if not found.reading:
        return None
    import numpy as np

    mesh = found.reading.mesh
    if found.origin and found.origin.document and found.origin.document.kind == "pdf":
        # A mesh counts from the centre of the first pixel, and points count from the page's corner.
        scale = found.units_per_pixel
        matrix = np.array([[scale, 0, scale / 2], [0, scale, scale / 2], [0, 0, 1]]) @ mesh.homography
    else:
        matrix = mesh.homography
    if figure := puzzle.silhouette:
        ((row, column),) = figure.in_cells([(0, 0)])
        matrix = matrix @ np.array([[1 / figure.cell, 0, column], [0, 1 / figure.cell, row], [0, 0, 1]])
    # The mesh lies square over the paper, and rows of hexagons lean.
    down, right = puzzle.board.tiling.down, puzzle.board.tiling.right
    matrix = matrix @ np.array([[right[1], down[1], 0], [right[0], down[0], 0], [0, 0, 1]])
    return [[float(f"{value:.8g}") for value in row] for row in matrix]
