"""What a line of print says: entries of a list, a heading, or neither."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from vision.arrays import Floats
from vision.text.lists.phrases import Phrase
from vision.text.tesseract import Word

MAX_WORDS_IN_ENTRY = 4
_COUNTS = "TWO|THREE|FOUR|FIVE|SIX|SEVEN|EIGHT|NINE|TEN|ELEVEN|TWELVE|THIRTEEN|FOURTEEN|FIFTEEN"
_GROUP_HEADING = re.compile(rf"\W*(\w{{1,2}}\W+|\d+|({_COUNTS})\W*)LETTERS?(\W*WORDS?)?\W*")
_HEADING = re.compile(
    r"(THE)?(HIDDEN)?WORDS?(LIST|BANK|BOX|TOFIND|SEARCH(PUZZLE)?|FIND)|WORDS|NAME|DATE|CLASS|SCORE|"
    r"(CANYOU)?(FIND|LOOKFOR|SEARCHFOR)(THESE|THEM|ALL|THE\w*WORDS|THEFOLLOWING)\w*"
)
# Labels, captions and credits: "Name: ____", "Puzzle 3", "(4 points)", "© ...", "www...".
_ASIDE = re.compile(
    r":\W*$|:\s|__|©.{8}|WWW\.|\.(COM|ORG|NET)\b|^\W*(PUZZLE|PAGE|NO)\b.*\d|\d\s*(POINTS?|PTS)\b"
)
_NUMBERING = re.compile(r"^\W*\d{1,2}[.)]\s*")
_AS_LETTERS = str.maketrans("0125|!$", "OIZSIIS")
_SMALL, _DESCENDING = set("acegmnopqrsuvwxyz"), set("gjpqy")
_X_HEIGHT, _DESCENT = 0.73, 0.27


@dataclass(frozen=True, eq=False)
class Line:
    phrase: Phrase
    text: str
    entries: tuple[tuple[Word, ...], ...]
    """Each is a few words in capitals. Commas part entries."""
    sureness: float = 0.0
    """Of its least sure word, though that be a number."""

    @property
    def box(self) -> Floats:
        return self.phrase.box

    @property
    def spelling(self) -> str:
        return "".join(word.text for entry in self.entries for word in entry)

    @property
    def confidence(self) -> float:
        return min((word.confidence for entry in self.entries for word in entry), default=0)

    @property
    def size(self) -> float:
        """The height of a capital in this type."""
        letters = {letter for letter in self.text if letter.isalpha()}
        share = (_X_HEIGHT if letters <= _SMALL else 1) + (_DESCENT if letters & _DESCENDING else 0)
        return min(float(self.box[3] - self.box[1]) / share, self.phrase.height / _X_HEIGHT)

    @property
    def is_group_heading(self) -> bool:
        return bool(_GROUP_HEADING.fullmatch(self.text.upper()))

    @property
    def is_aside(self) -> bool:
        return bool(_ASIDE.search(self.text.upper()) or _HEADING.fullmatch(self.spelling))

    @property
    def may_be_heading(self) -> bool:
        """A bare word such as WORDS or NAME, which may as well be an entry."""
        return self.text.isalpha() and bool(_HEADING.fullmatch(self.spelling))

    @property
    def is_prose(self) -> bool:
        return any(len(entry) > MAX_WORDS_IN_ENTRY for entry in self.entries)


def parse_line(phrase: Phrase, words: Sequence[Word]) -> Line:
    colons = [n for n, word in enumerate(words[:MAX_WORDS_IN_ENTRY]) if word.text.endswith(":")]
    if colons and sum(word.text.endswith(",") for word in words[colons[0] :]) > 1:
        # A heading that runs into its list.
        words = words[colons[0] + 1 :]
    entries: list[list[Word]] = [[]]
    for place, word in enumerate(words):
        text = _NUMBERING.sub("", word.text) if place == 0 else word.text
        for number, part in enumerate(re.split(r"[,;•·/]|^[-\u2013\u2014~=]+$", text)):
            if number:
                entries.append([])
            spelt = capitals(part)
            # A bullet is read as a stray mark or a small letter before the entry.
            bullet = not entries[-1] and len(spelt) == 1 and part not in ("A", "I", "T", "X")
            if spelt and not bullet:
                entries[-1].append(Word(spelt, word.confidence))
    kept = [tuple(entry) for entry in entries if sum(len(word.text) for word in entry) > 1]
    return Line(
        phrase,
        " ".join(word.text for word in words),
        tuple(kept),
        min((word.confidence for word in words), default=0),
    )


def capitals(text: str) -> str:
    if sum(map(str.isalpha, text)) <= sum(map(str.isdigit, text)):
        return ""
    text = text.strip("|!")
    if sum(map(str.isupper, text)) > max(1, len(text) / 2):
        text = text.replace("l", "I")
    return re.sub("[^A-Z]", "", unicodedata.normalize("NFKD", text).upper().translate(_AS_LETTERS))
