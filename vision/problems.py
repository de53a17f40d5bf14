"""Why a board or a page gives no puzzle. Code tells them apart by type, and each is worded only here."""

from dataclasses import dataclass

_CHOOSE = "choose the genre (--genre)"


@dataclass(frozen=True)
class Problem:
    pass


@dataclass(frozen=True)
class OfPicture(Problem):
    is_photo: bool
    """Only a photo can be taken again."""

    def remedy(self, for_photo: str, otherwise: str = "use a larger or sharper copy") -> str:
        return for_photo if self.is_photo else otherwise


class CutOff(OfPicture):
    def __str__(self) -> str:
        remedy = self.remedy("take it again with the whole board in view", "use a copy that shows all of it")
        return f"the board is cut off by the edge of the picture; {remedy}"


@dataclass(frozen=True)
class Blurred(OfPicture):
    subject: str = "board"

    def __str__(self) -> str:
        remedy = self.remedy("hold the camera still and let it focus")
        return f"the {self.subject} is too blurred to read well; {remedy}"


@dataclass(frozen=True)
class TooSmall(OfPicture):
    subject: str
    size: str

    def __str__(self) -> str:
        remedy = self.remedy("move closer, or scan at a higher resolution")
        return f"the {self.subject} is too small to read well, at {self.size}; {remedy}"


class Blank(Problem):
    def __str__(self) -> str:
        return "the picture is blank, or too dark or faint to show any print"


class Illegible(Problem):
    def __str__(self) -> str:
        return "too many of the clues were not recognised; correct them on the page, or type the puzzle in"


@dataclass(frozen=True)
class Oversized(Problem):
    limits: str

    def __str__(self) -> str:
        return f"a grid was found, but it has too many cells; a picture is read up to {self.limits}"


@dataclass(frozen=True)
class Misfit(Problem):
    genre: str
    reason: str

    def __str__(self) -> str:
        return f"the board cannot be read as {self.genre}: {self.reason}"


@dataclass(frozen=True)
class RuleNotRead(Problem):
    what: str

    def __str__(self) -> str:
        return (
            f"its title says that it has {self.what}, but they could not be made out; "
            "add them on the page or in a puzzle file"
        )


class NoList(Problem):
    def __str__(self) -> str:
        return "no list of words could be read beside it; type the words in, on the page or in a puzzle file"


class NoFigure(Problem):
    def __str__(self) -> str:
        return "no silhouette stands out from the paper"


@dataclass(frozen=True)
class NoFrame(Problem):
    genre: str

    def __str__(self) -> str:
        return f"no empty frame of {self.genre} was found; it must be ruled into cells, and wholly in view"


@dataclass(frozen=True)
class NoGraph(Problem):
    genre: str

    def __str__(self) -> str:
        return (
            f"no diagram of {self.genre} could be made out: pegs must be open circles with lines between "
            "them, and a quilt a rectangle of plain patches; it may also be typed in"
        )


@dataclass(frozen=True)
class NoPanels(Problem):
    genre: str
    needs: str

    def __str__(self) -> str:
        return f"{self.genre} needs {self.needs}, and they could not be made out"


class Curved(Problem):
    def __str__(self) -> str:
        return "a figure was found, but its edge is curved, so no straight-sided pieces make it"


class UnknownGenre(Problem):
    """The genre that the board was read as is no more than the nearest fit."""


@dataclass(frozen=True)
class NotOffered(UnknownGenre):
    name: str

    def __str__(self) -> str:
        return f'"{self.name}" is not a genre that is offered'


class TypedOnly(NotOffered):
    def __str__(self) -> str:
        return f"{self.name} cannot be read from a picture; type it in, on the page or in a puzzle file"


class Suspected(NotOffered):
    def __str__(self) -> str:
        return f"{super().__str__()}; if that is not this puzzle's name, {_CHOOSE}"


class WideOpen(UnknownGenre):
    def __str__(self) -> str:
        return (
            "no caption names the genre, and the clues settle so little that it probably has "
            f"rules of its own; to solve it by the usual rules, {_CHOOSE}"
        )


@dataclass(frozen=True)
class Unnamed(UnknownGenre):
    shows: tuple[str, ...] = ()

    def __str__(self) -> str:
        grid = f"a grid with {' and '.join(self.shows)}" if self.shows else "a grid"
        return (
            f"{grid} was found, but neither its print nor a caption shows it to be a genre that is offered; "
            f"if it is one, {_CHOOSE}"
        )


@dataclass(frozen=True)
class Ambiguous(UnknownGenre):
    genres: tuple[str, ...]

    def __str__(self) -> str:
        return f"no name is printed, and it has one solution as {' and as '.join(self.genres)}; {_CHOOSE}"


@dataclass(frozen=True)
class Unexplained(UnknownGenre):
    genre: str
    shows: tuple[str, ...]

    def __str__(self) -> str:
        return (
            f"the board has {' and '.join(self.shows)}, which {self.genre} does not have, so it is probably "
            f"a puzzle that is not offered; to ignore that print, {_CHOOSE}"
        )
