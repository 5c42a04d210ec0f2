"""Finding a page's lessons, and going from one of their scenes to the next.

The link holds the open lesson as `lesson`, and `guess` once the learner has committed to one.
"""

from collections.abc import Sequence

from pages.kit.server.scene import UPLOAD, Scene
from pages.kit.teaching.course import COURSE
from pages.kit.teaching.lesson import Lesson, Link


def served(own: Sequence[Lesson]) -> list[Lesson]:
    """A page's own lessons, and then the course's. One of those replaces its namesake."""
    return list({each.key: each for each in (*own, *COURSE.on_page(own[0].page))}.values())


def go_to(scene: Scene, link: Link) -> None:
    """Unlike a link, a lesson's scene also says all that is chosen about the visitor's file."""
    viewing = scene.viewing
    if link.get("data") == UPLOAD:
        scene.values, scene.edits = {}, {}
    scene.load({**viewing, **link})


def start(scene: Scene, lesson: Lesson) -> None:
    """Go to the scene over which the lesson asks its question."""
    go_to(scene, {**lesson.before, "lesson": lesson.key})


def reveal(scene: Scene, lesson: Lesson, guess: str) -> None:
    """Go to the scene that answers it."""
    ghost = scene.pinned
    go_to(scene, {**lesson.settings, "lesson": lesson.key, "guess": guess})
    scene.pinned = ghost if lesson.pin_before else {}


def teach(own: Sequence[Lesson], scene: Scene) -> None:
    """Answer the Lessons button. A fit to the visitor's own file stays, and the tab opens."""
    has_tabs = bool(scene.results) and "view" not in scene.link  # a real release has none
    if scene.link.get("data") == UPLOAD and has_tabs:
        scene.requested["tab"] = "lessons"
    else:
        start(scene, (COURSE.on_page(own[0].page) or own)[0])


def follow_link(own: Sequence[Lesson], scene: Scene, parameters: dict[str, str]) -> None:
    """Load a link's scene. A lesson's key, or its number on the page, is short for its first."""
    lessons = served(own)
    named = {str(k): each for k, each in enumerate(lessons, start=1)}
    named |= {each.key: each for each in lessons}
    if not (lesson := named.get(parameters.get("lesson", ""))):
        scene.load(parameters)
        return
    spelt_out = "guess" in parameters or parameters.keys() & lesson.before.keys()
    scene.load({**({} if spelt_out else lesson.before), **parameters, "lesson": lesson.key})
