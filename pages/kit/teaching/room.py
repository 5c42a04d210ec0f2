"""Ask the room: anonymous votes on a lesson's question, held for a while in this process."""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from pages.kit.server.link_lists import joined
from pages.kit.teaching.lesson import NO_GUESS, Lesson, Link
from regcore import InputError

MAX_ROOMS, MAX_VOTERS = 100, 2000
LIFETIME_SECONDS = 2 * 3600


@dataclass
class Room:
    """Only whoever opened it has its `secret`. A voter is a random name, used for no other."""

    lesson: Lesson
    shares: str  # what students can open: the "lesson", of a preview the "scene", or "nothing"
    expires: float
    secret: str = field(default_factory=secrets.token_urlsafe)
    votes: dict[str, int] = field(default_factory=dict)  # by voter
    revealed: bool = False
    round: int = 1  # counts the questions that have been put at its address

    def vote(self, voter: str, guess: Any, round: Any = 1) -> None:
        """A second vote from one browser replaces its first."""
        if round != self.round:
            raise InputError("The question has just changed. Guess again.")
        if self.revealed:
            raise InputError("The vote is over.")
        if type(guess) is not int or not 0 <= guess < len(self.lesson.guesses):
            raise InputError("Choose one of the guesses.")
        if voter not in self.votes and len(self.votes) >= MAX_VOTERS:
            raise InputError(f"The vote is full: it takes {MAX_VOTERS:,} guesses.")
        self.votes[voter] = guess

    def seen_by(self, voter: str = "") -> dict[str, Any]:
        """Until it is revealed, nobody learns the tally or the answer."""
        lesson, mine = self.lesson, self.votes.get(voter)
        seen = {"title": lesson.title, "question": lesson.question, "guesses": lesson.guesses}
        more: dict[str, Any] = {"mine": mine, "count": len(self.votes), "round": self.round}
        if self.revealed:
            counts = Counter(self.votes.values())
            more["tally"] = [counts[k] for k in range(len(lesson.guesses))]
            more |= {"answer": lesson.answer, "explore": self._link(mine)}
        return seen | more

    def _link(self, guess: int | None) -> str | None:
        """To the scene that answers it, unless that is on the lecturer's own upload."""
        lesson = self.lesson
        if self.shares == "nothing":
            return None
        link = _spelt(lesson.settings)
        if lesson.pin_before:
            link["pin"] = urlencode(_spelt(lesson.before))
        if self.shares == "lesson":
            link |= {"lesson": lesson.key, "guess": NO_GUESS if guess is None else str(guess)}
        return f"{lesson.page}?{urlencode(link, safe=',')}"


def _spelt(scene: Link) -> dict[str, str]:
    return {key: value if isinstance(value, str) else joined(value) for key, value in scene.items()}


class Rooms:
    """Use it from the server's event loop alone, as it has no lock."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._rooms: dict[str, Room] = {}  # by code
        self._clock = clock

    def open(self, lesson: Lesson, shares: str) -> tuple[str, Room]:
        self._forget_the_expired()
        if len(self._rooms) >= MAX_ROOMS:
            raise InputError(f"This server has {MAX_ROOMS} votes open. Close one, or try later.")
        while (code := str(100_000 + secrets.randbelow(900_000))) in self._rooms:
            pass
        room = self._rooms[code] = Room(lesson, shares, self._clock() + LIFETIME_SECONDS)
        return code, room

    def ask_next(self, code: str, secret: str, lesson: Lesson, shares: str) -> Room:
        """A new vote in the place of an earlier one, so that the class need not scan again."""
        earlier, expires = self.owned(code, secret), self._clock() + LIFETIME_SECONDS
        self._rooms[code] = Room(lesson, shares, expires, secret, round=earlier.round + 1)
        return self._rooms[code]

    def find(self, code: str) -> Room:
        self._forget_the_expired()
        if code not in self._rooms:
            raise InputError("No vote is open at this address. It has ended, or a digit is wrong.")
        return self._rooms[code]

    def owned(self, code: str, secret: str) -> Room:
        room = self.find(code)
        if not secrets.compare_digest(secret.encode(), room.secret.encode()):
            raise InputError("Only the lecturer who opened this vote can do that.")
        return room

    def close(self, code: str, secret: str) -> None:
        self.owned(code, secret)
        del self._rooms[code]

    def _forget_the_expired(self) -> None:
        now = self._clock()
        self._rooms = {code: room for code, room in self._rooms.items() if now < room.expires}
