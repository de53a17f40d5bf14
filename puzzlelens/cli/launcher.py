"""Starts the page, with none of Streamlit's habits of reaching beyond this machine."""

import ipaddress
import socket
from functools import cache
from pathlib import Path

from solver.errors import InputError

PAGE = Path(__file__).resolve().parents[1] / "page"
USUAL_PORT = 8501

SETTINGS: dict[str, object] = {
    "browser.gatherUsageStats": False,
    "server.showEmailPrompt": False,
    "server.maxUploadSize": 100,
    "server.fileWatcherType": "none",
    # The page polls while it waits, and a full collection after each poll would starve the work.
    "runner.postScriptGC": False,
    "logger.hideWelcomeMessage": True,
    "client.toolbarMode": "minimal",
    "theme.light.primaryColor": "#0b6aa2",
    "theme.light.backgroundColor": "#fbfaf7",
    "theme.light.secondaryBackgroundColor": "#f0eee8",
    "theme.light.textColor": "#1d2733",
    "theme.dark.primaryColor": "#2b7fb8",
    "theme.dark.backgroundColor": "#14181d",
    "theme.dark.secondaryBackgroundColor": "#242b33",
    "theme.dark.textColor": "#e8ecf0",
}
"""`.streamlit/config.toml` holds the same for `streamlit run app.py`."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def free_port(host: str, port: int | None) -> int:
    """The given port, or the first free one from Streamlit's usual."""
    cause = ""
    for candidate in [port] if port else range(USUAL_PORT, USUAL_PORT + 100):
        try:
            socket.create_server(
                (host, candidate), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0].lower()
        else:
            return candidate
    raise InputError(f"cannot listen on {host}, port {port or USUAL_PORT}: {cause}")


def announcement(host: str, port: int) -> list[str]:
    everywhere = host in ("0.0.0.0", "::")
    shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    lines = [f"Puzzle Lens is at http://{shown}:{port} (Ctrl+C stops it)"]
    if everywhere:
        lines.append(f"On a phone, open this computer's network address with :{port} after it.")
    if not is_loopback(host):
        lines.append("Warning: the page has no login. Anyone who can reach this address can use it.")
    return lines


def launch(host: str, port: int, *, browser: bool) -> None:
    from streamlit import net_util
    from streamlit.web import cli

    # Streamlit asks a server on the internet for this machine's address whenever a request comes from an
    # unfamiliar origin, and no setting turns that off.
    net_util.get_external_ip = cache(lambda: None)
    settings = {**SETTINGS, "server.address": host, "server.port": port, "server.headless": not browser}
    cli.main(["run", str(PAGE / "script.py"), *(f"--{name}={value}" for name, value in settings.items())])
