"""The tab that classifies one picture of the visitor's."""

from pages import kit
from pages.methods.linear_decoder import picture, sprites
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.declaration import JOINT, SOFTMAX, TWO_STAGES
from pages.methods.linear_decoder.pipeline import Pipeline
from regcore.images.photos import read_picture

PICTURE = kit.FileKind("picture", ("jpg", "jpeg", "png"), read_picture)


def show(problem: Problem, pipeline: Pipeline) -> None:
    classes = problem.album.classes
    if not (upload := kit.file_slot("A picture to classify", PICTURE)):
        names = ", ".join(classes)
        kit.notice(
            f"Choose a JPEG or PNG of any size. It will be put in one of these classes: {names}."
        )
        return
    evidence = pipeline.examine(PICTURE.slot, upload.arrived, upload.content[None])
    traces, layout = picture.strip(problem, pipeline, evidence, 0, sprites.uri(upload.content), 1)
    figure = {"data": traces, "layout": layout | {"margin": {"l": 2, "r": 8, "t": 8, "b": 30}}}
    alt = "Your picture, with each class's probability and nearest training picture"
    kit.chart("own", figure, alt)

    (answer,) = evidence.answers(problem.candidates)
    named = {TWO_STAGES: kit.Shown(answer, classes[answer])}
    for who, proba in (SOFTMAX, evidence.proba), (JOINT, evidence.joint_proba):
        likeliest = int(proba.argmax())
        named[who] = kit.Shown(likeliest, f"{classes[likeliest]}, {proba.max():.0%}")
    kit.numbers(kit.Card("class", "Its class", named))
    kit.caption(
        f"It is stretched to {problem.size.side} × {problem.size.side} pixels. The classifier "
        "always names one of its classes, even for a picture that belongs to none. To classify "
        "a whole zip of pictures, see Downloads."
    )
