"""What a lesson is: a question over one scene, and an explanation of the next."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pages.kit.server.run import Record
from pages.kit.teaching.checks import KEY, Check

NO_GUESS = "none"
Link = Mapping[str, Any]  # link parameters: text, or for several choices a list of it
_RESULT = re.compile(rf"\{{({KEY})\}}")


@dataclass(frozen=True)
class LessonData:
    """A file beside the lesson's own, and what was chosen about it in *Your data*."""

    file: str
    reading: Mapping[str, Any] = field(default_factory=dict)
    roles: Mapping[str, str] = field(default_factory=dict)
    left_out: Sequence[int] = ()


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
