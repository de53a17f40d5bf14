"""Every puzzle of the 2002 booklet is offered, or is turned down by its name and with a reason."""

import re
from pathlib import Path

from vision.text.names import names_in

GENRES = (Path(__file__).parents[2] / "docs" / "genres.md").read_text(encoding="utf-8")


def letters(text):
    return re.sub("[^a-z0-9]", "", text.lower())


def test_all_76_puzzles_are_accounted_for(shared_data):
    booklet = (shared_data.parent / "rules" / "wpc-2002-booklet.txt").read_text(encoding="utf-8")
    titles = [re.sub(r" \d+ (?=[(x+p]).*", "", line) for line in re.findall(r"(?m)^\d+\. (.+)", booklet)]
    offered, _, others = map(letters, GENRES.partition("### Not offered"))
    refused = [title for title in titles if letters(title) in others]
    assert (len(titles), len(refused)) == (76, 15)
    assert [title for title in titles if title not in refused and letters(title) not in offered] == []
    assert [title for title in titles if bool(names_in(title).genres) == (title in refused)] == []
