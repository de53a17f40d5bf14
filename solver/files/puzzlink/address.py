"""An address is `?genre/flags/width/height/clues`, where the flags may be missing."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from solver.errors import InputError

HOME = "https://puzz.link/p"
_HARMLESS = re.compile(r"(?:utm_\w+|fbclid|gclid|type|lang)=.*|")
_VARIANT = "v:"


@dataclass(frozen=True)
class Address:
    name: str
    flags: str
    """Each letter changes a rule."""
    height: int
    width: int
    clues: str

    def __str__(self) -> str:
        parts = (self.name, *filter(None, [self.flags]), str(self.width), str(self.height), self.clues)
        # Mail and chat programs would take a last full stop for punctuation.
        return f"{HOME}?{'/'.join(parts)}{'' if self.clues[-1:].isalnum() else '/'}"


def name_and_rest(link: str) -> tuple[str, list[str]]:
    # A bare % is a digit here. It is never followed by a capital, so these escapes are safe to undo.
    query = re.sub("%[23][A-F]", lambda escape: unquote(escape[0]), link.partition("#")[0].partition("?")[2])
    settings = [setting for setting in re.split("[&?]", query) if not _HARMLESS.fullmatch(setting)]
    if len(settings) > 1:
        stray = min(settings, key=lambda setting: "/" in setting)
        raise InputError(f"the link has {stray[:30]!r}, which may change the rules")
    if not settings:
        raise InputError("the link has no puzzle in it; copy the address of the puzzle's own page")
    name, *rest = settings[0].rstrip("=").rstrip("/").split("/")
    return re.sub(r"^m\+|_(?:edit|play)$", "", name), rest


def address_of(name: str, parts: list[str]) -> Address:
    flags = ""
    for part in parts[:2]:
        if part.startswith(_VARIANT):
            raise InputError(f"the link marks a variant of {name} ({part[:30]!r}), whose rules would be lost")
    if parts and not parts[0][:1].isdigit():
        flags, *parts = parts
    if len(parts) < 2 or not all(re.fullmatch("[1-9][0-9]{0,5}", side) for side in parts[:2]):
        raise InputError(f"the link does not give the board's size, as in {HOME}?{name}/9/9/...")
    return Address(name, flags, int(parts[1]), int(parts[0]), "/".join(parts[2:]))
