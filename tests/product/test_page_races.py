"""The page in a real browser, when the visitor is quicker than the server."""

import re

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from puzzlelens.sample_files import SAMPLES
from tests.product.browsing import button, sees, upload, view


def edit_through(page, url, deliver):
    """Opens a puzzle with an option. The browser gets what `deliver` makes of each message, if anything."""

    def relay(socket):
        def forward(data):
            if (message := deliver(ForwardMsg.FromString(data))) is not None:
                socket.send(message.SerializeToString())

        socket.connect_to_server().on_message(forward)

    page.route_web_socket(re.compile("stream"), relay)
    page.goto(url)
    upload(page, min((SAMPLES / "hex-dissection").glob("*.toml")))
    view(page, "Edit clues", "Tap a cell")


def test_a_tap_counts_when_the_board_is_redrawn_under_the_finger(desktop):
    upload(desktop, ("small.toml", b'genre = "hex-loops"\ngrid = [". .", ". 6 .", ". ."]'))
    view(desktop, "Hints & check", "Tap corner to corner")
    first, second = (desktop.get_by_role("button", name=f"row 1, column {column}:") for column in (2, 3))
    second.hover()
    desktop.mouse.down()
    first.press("Enter")
    expect(first).to_have_attribute("aria-pressed", "true")
    desktop.mouse.up()
    expect(second).to_have_attribute("aria-pressed", "true")


def test_the_view_stays_when_an_earlier_drawing_of_its_control_arrives_after_the_click(desktop, url):
    drawings = []

    def first_drawing(message):
        if message.delta.new_element.button_group.label != "View":
            return message
        drawings.append(message)
        return drawings[0]

    edit_through(desktop, url, first_drawing)
    parts = desktop.get_by_role("spinbutton", name="Number of parts")
    parts.fill("7")
    parts.press("Enter")
    sees(desktop, "No solution")
    expect(button(desktop, "Undo")).to_be_enabled()
    assert len(drawings) > 1


def test_an_option_is_undone_before_the_browser_has_heard_that_the_run_is_over(desktop, url):
    """Until then the browser keeps controls that were replaced, and goes on sending their values."""
    is_late = False

    def unless_late(message):
        return None if is_late and message.HasField("script_finished") else message

    edit_through(desktop, url, unless_late)
    sees(desktop, "Exactly one solution")
    parts = desktop.get_by_role("spinbutton", name="Number of parts")
    is_late = True
    parts.fill("7")
    parts.press("Enter")
    sees(desktop, "No solution")
    expect(parts).to_be_focused()
    button(desktop, "Undo").click()
    expect(button(desktop, "Undo")).to_be_disabled()
    is_late = False
    view(desktop, "Hints & check", "Check my work")
    view(desktop, "Edit clues", "Tap a cell")
    expect(parts).to_have_value("3")
