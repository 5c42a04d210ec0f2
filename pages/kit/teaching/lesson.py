"""What a lesson is: a question over one scene, and an explanation of the next."""

import re
import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pages.kit.data.course_data import LessonData
from pages.kit.server.run import Record
from pages.kit.teaching.checks import KEY, Check

NO_GUESS = "none"
# These link parameters say how a page is shown, or belong to the lesson itself.
NOT_OF_A_SCENE = ("lesson", "guess", "present", "claim", "pin")
Link = Mapping[str, Any]  # link parameters: text, or for several choices a list of it
_RESULT = re.compile(rf"\{{({KEY})\}}")


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """All its text is plain.

    The question is asked over the scene `before`, and a guess moves the controls to `settings`.
    In the explanation, `{slope.total}` stands for the result with that key, as it is shown.
    The explanation is shown only while the `checks` hold, so they must cover all that it claims.
    """

    key: str
    page: str
    title: str  # must not give the answer away
    question: str
    guesses: Sequence[str]
    answer: int  # which of the guesses is right
    before: Link
    settings: Link
    explanation: str
    checks: Sequence[Check]
    pin_before: bool = False  # leave the fit of `before` on the picture as a ghost
    loses: bool = False  # it shows the method losing
    data: LessonData | None = None

    @property
    def quoted(self) -> list[str]:
        """The keys of the results in its explanation."""
        return _RESULT.findall(self.explanation)

    @property
    def file_stem(self) -> str:
        """A name for a file of it, from its title."""
        return "_".join(re.findall(r"\w+", self.title.lower())) or "lesson"

    def on(self, data_set: str) -> "Lesson":
        """With the link key under which its file is to be found."""
        data = {"data": data_set}
        return replace(self, before={**self.before, **data}, settings={**self.settings, **data})

    def outcome(self, guess: str) -> str:
        """What is said of a guess, which is its place from 0 or `NO_GUESS`."""
        right = self.guesses[self.answer]
        if guess == NO_GUESS:
            return f"The answer: “{right}”."
        if int(guess) == self.answer:
            return f"Right: “{right}”."
        return f"You guessed “{self.guesses[int(guess)]}”; the answer is “{right}”."

    def explain(self, record: Record) -> list[str] | None:
        """The explanation as words and numbers in turn; None if its effect does not show."""
        on_screen = all(key in record.written for key in self.quoted)
        if not (on_screen and all(check.holds(record.results) for check in self.checks)):
            return None
        pieces = _RESULT.split(self.explanation)
        pieces[1::2] = [record.written[key] for key in pieces[1::2]]
        return pieces


def as_label(text: str) -> str:
    """Markdown that shows this text as it is, in the page's own type."""
    # Streamlit draws :names: as icons and -> as an arrow even if escaped, so these are parted.
    parted = re.sub(r"(:(?=\S)|[-<>~](?=[-=>]))", "\\1\u2060", text)
    return re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", parted)
