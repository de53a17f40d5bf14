"""What the page says about a board, and the buttons that go with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from puzzlelens.page.board.figures import Json, figures_json
from puzzlelens.page.state.drafts import Changes, Draft
from puzzlelens.page.state.tasks import Task
from puzzlelens.page.text import Tone, for_page
from puzzlelens.results.wording import sentence
from vision.draw.figures import Figure

TONES: dict[str, Tone] = {
    **dict.fromkeys(("correct", "done"), "good"),
    **dict.fromkeys(("incomplete", "step", "choice"), "plain"),
    **dict.fromkeys(("wrong", "mistake"), "bad"),
    "stuck": "unsure",
}


def action(label: str, draft: Draft, changes: Changes | None = None, **more: object) -> Json:
    """A button that changes a draft. It may also `ask` a question, or `count` an entry up by one."""
    return {"label": label, "draft": draft.id, "changes": changes or {}, **more}


@dataclass(frozen=True)
class Reply:
    tone: Tone
    headline: str
    lines: Iterable[str] = ()
    actions: Sequence[Json] = ()
    figures: Sequence[Figure] = ()

    def as_json(self) -> Json:
        return {
            "tone": self.tone,
            "headline": for_page(self.headline),
            "lines": list(map(for_page, self.lines)),
            "actions": list(self.actions),
            "figures": figures_json(self.figures),
        }


def meanwhile(task: Task[Any], doing: str, *actions: Json) -> Reply:
    """For a task that has no result: its error, or what is being done."""
    if task.error:
        return Reply("bad", "That did not work", [sentence(task.error)])
    return Reply("working", doing, actions=actions)
