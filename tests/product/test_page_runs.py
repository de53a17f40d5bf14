"""What reaches the page's callbacks when runs overtake each other."""

import pytest
import streamlit as st

from puzzlelens.page import stale_controls, tappable


@pytest.fixture
def state(monkeypatch):
    monkeypatch.setattr(st, "session_state", {})
    return st.session_state


def test_a_tap_whose_callback_never_ran_is_taken_once(state, monkeypatch):
    monkeypatch.setattr(tappable, "_component", lambda name: lambda **settings: None)
    picked = []
    tappable.gallery("keys", "Keys", "palette", [tappable.Tile("one", "", "", False)], picked.append)
    tappable.take_missed_taps()
    assert picked == []
    state["keys"] = {"taps": [{"id": 0, "serial": 1}]}
    tappable.take_missed_taps()
    tappable.take_missed_taps()
    assert picked == [0]


def test_a_control_acts_until_a_run_finishes_without_it(state):
    calls = []
    stale_controls.begin_run()
    changed = stale_controls.while_shown(lambda: calls.append("changed"))
    stale_controls.end_run()
    changed()
    stale_controls.begin_run()
    changed()
    assert len(calls) == 2
    stale_controls.end_run()
    changed()
    assert len(calls) == 2
