"""The numbers beside the picture, and the sentences that read them out."""

from pages import kit
from pages.kit.display import confusion
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.declaration import JOINT, NEAREST
from pages.methods.linear_decoder.pipeline import Pipeline
from regcore.images.experiments import Outcome

_CEILING = kit.Who("ceiling", "The ceiling for stage two", "truth")
_FEW_TESTS = 30


def show(problem: Problem, pipeline: Pipeline) -> None:
    """Accuracies and what they mean."""
    tested = f"on {len(pipeline.test):,} test pictures"
    covered = {_CEILING: 100 * pipeline.outcome.coverage[problem.candidates - 1]}
    kit.numbers(
        *confusion.cards(
            problem.album.classes,
            pipeline.counts,
            tested,
            balanced=bool(problem.class_weight),
            commonest=pipeline.commonest if problem.uploaded else None,
            folded=(NEAREST, JOINT),
        ),
        kit.Card("coverage", "True class is a candidate", covered, written=kit.percent),
    )
    kit.verdict(_about_stage_two(pipeline.outcome, problem.candidates))
    kit.caption(_about_picture(pipeline, problem.shown, problem.album.classes))
    kit.notice(_caution(pipeline), "caution")
    pending = "The decoder's settings have changed. Press Train to use them."
    kit.notice(pending if problem.pending else "")


def _about_stage_two(outcome: Outcome, candidates: int) -> str:
    if candidates == 1:
        return "With one candidate, stage two has nothing to choose: this is softmax alone."
    repaired, spoiled = map(len, outcome.changes(candidates))
    if repaired == spoiled == 0:
        return "Stage two neither repairs nor spoils any of softmax's answers."
    counts = f"Stage two repairs {repaired} of softmax's answers and spoils {spoiled}"
    if repaired == spoiled:
        return f"{counts}, so it gains nothing."
    if outcome.gap(candidates).tie:
        return f"{counts}: a {'gain' if repaired > spoiled else 'loss'} that could be chance."
    return f"{counts}, so it {'helps' if repaired > spoiled else 'does harm'}."


def _about_picture(pipeline: Pipeline, shown: int, classes: tuple[str, ...]) -> str:
    truth = pipeline.truth[shown]
    first, last = pipeline.outcome.answers[shown, 0], pipeline.answers[shown]
    if first == last:
        mark = "rightly" if last == truth else "wrongly"
        return f"For the test picture, both stages say “{classes[first]}”, {mark}."
    mark = "repaired" if last == truth else "spoiled" if first == truth else "still wrong"
    answers = f"softmax says “{classes[first]}” and stage two “{classes[last]}”"
    return f"For the test picture, {answers}: {mark}."


def _caution(pipeline: Pipeline) -> str:
    if len(pipeline.test) < _FEW_TESTS:
        return f"With only {len(pipeline.test)} test pictures, these figures are very rough."
    if pipeline.decoder.n_iter_ and not pipeline.decoder.converged_:
        return "The decoder's cost had not settled. More training steps would change the filters."
    return ""
