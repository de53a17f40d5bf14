import socket
import tomllib
from pathlib import Path

import pytest
from streamlit import net_util
from streamlit.web import cli as streamlit_cli

from puzzlelens.cli import launcher

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def launched(monkeypatch):
    """The arguments that Streamlit would have been started with."""
    arguments = []
    monkeypatch.setattr(streamlit_cli, "main", arguments.extend)
    monkeypatch.setattr(net_util, "get_external_ip", lambda: "looked up")
    return arguments


def test_the_page_stays_on_this_machine_by_default(cli, launched):
    ran = cli("app")
    assert {"--server.address=127.0.0.1", "--browser.gatherUsageStats=False"} <= set(launched)
    assert net_util.get_external_ip() is None
    assert "login" not in ran.err


def test_another_host_comes_with_a_warning(cli, launched, monkeypatch):
    monkeypatch.setattr(launcher, "free_port", lambda host, port: 8501)
    ran = cli("app", "--host", "0.0.0.0")
    assert {"--server.address=0.0.0.0", "--browser.gatherUsageStats=False"} <= set(launched)
    assert net_util.get_external_ip() is None
    assert "no login" in ran.err


def test_a_port_in_use_is_one_line(cli, launched):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli("app", "--port", taken.getsockname()[1])
    assert (ran.status, launched) == (2, [])
    assert ran.err.endswith("address already in use\n")


def test_polling_does_not_set_off_the_garbage_collector():
    from streamlit import config

    # The option is hidden, so a later Streamlit might drop it without notice.
    assert "runner.postScriptGC" in config.get_config_options()
    assert launcher.SETTINGS["runner.postScriptGC"] is False


def test_streamlit_run_gets_the_same_settings():
    sections = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    sections |= {f"theme.{name}": table for name, table in sections.pop("theme").items()}
    configured = {
        f"{section}.{key}": value for section, table in sections.items() for key, value in table.items()
    }
    # Streamlit's own greeting gives the address there.
    configured["logger.hideWelcomeMessage"] = True
    assert configured == {**launcher.SETTINGS, "server.address": "127.0.0.1"}
