"""The numbers beside the picture, and the sentences that read them out."""

from pages import kit
from pages.methods.linear_decoder.pipeline import Pipeline
from pages.methods.linear_decoder.settings import JOINT, NEAREST, SOFTMAX, TWO_STAGES
from regcore.images.experiments import chance_of_gap

_UNLIKELY, _FEW_TESTS = 0.05, 30


def show(pipeline: Pipeline) -> None:
    """Accuracies and what they mean."""
    problem, outcome = pipeline.problem, pipeline.outcome
    joint = pipeline.accuracy(pipeline.joint_proba.argmax(axis=1))
    repaired, spoiled = map(len, outcome.changes(problem.candidates))
    kit.numbers(
        kit.Quantity(
            "Accuracy",
            [
                ("method", TWO_STAGES, f"{outcome.accuracy[problem.candidates - 1]:.1%}"),
                ("baseline", SOFTMAX, f"{outcome.accuracy[0]:.1%}"),
                ("rival2", NEAREST, f"{outcome.accuracy[-1]:.1%}"),
                ("rival", JOINT, f"{joint:.1%}"),
            ],
            f"on {len(pipeline.test):,} test pictures",
        ),
        kit.Quantity(
            "True class is a candidate",
            [
                (
                    "truth",
                    "The ceiling for stage two",
                    f"{outcome.coverage[problem.candidates - 1]:.1%}",
                )
            ],
        ),
    )
    kit.verdict(_about_stage_two(problem.candidates, repaired, spoiled))
    kit.caption(_about_picture(pipeline, problem.shown))
    if caution := _caution(pipeline):
        kit.notice(caution, "caution")
    if problem.pending:
        kit.notice("The decoder's settings have changed. Press Train to use them.")


def _about_stage_two(candidates: int, repaired: int, spoiled: int) -> str:
    if candidates == 1:
        return "With one candidate, stage two has nothing to choose: this is softmax alone."
    if repaired == spoiled == 0:
        return "Stage two neither repairs nor spoils any of softmax's answers."
    counts = f"Stage two repairs {repaired} of softmax's answers and spoils {spoiled}"
    if repaired == spoiled:
        return f"{counts}, so it gains nothing."
    if chance_of_gap(repaired, spoiled) >= _UNLIKELY:
        return f"{counts}: a {'gain' if repaired > spoiled else 'loss'} that could be chance."
    return f"{counts}, so it {'helps' if repaired > spoiled else 'does harm'}."


def _about_picture(pipeline: Pipeline, shown: int) -> str:
    truth, classes = pipeline.truth[shown], pipeline.problem.album.classes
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
