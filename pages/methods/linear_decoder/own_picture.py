"""The tab that classifies one picture of the visitor's."""

import streamlit as st

from pages import kit
from pages.methods.linear_decoder import picture, sprites
from pages.methods.linear_decoder.memo import Memo
from pages.methods.linear_decoder.pipeline import Pipeline
from pages.methods.linear_decoder.settings import JOINT, SOFTMAX, TWO_STAGES
from regcore.images.photos import read_picture
from regcore.images.stages import decisions

PICTURE = kit.FileKind("picture", ("jpg", "jpeg", "png"), read_picture)


def show(pipeline: Pipeline) -> None:
    problem = pipeline.problem
    classes = problem.album.classes
    picker, result = st.columns([1, 3], gap="large")
    with picker:
        upload = kit.file_slot("A picture to classify", PICTURE)
    if upload is None:
        with result:
            kit.notice(
                "Choose a JPEG or PNG of any size. It will be put in one of these classes: "
                f"{', '.join(classes)}."
            )
        return

    key = upload.arrived, pipeline.joint_key, problem.distance
    evidence, joint = Memo(public=False)(
        "own picture", key, lambda: pipeline.examine(upload.content[None])
    )
    answers = decisions(evidence.proba, evidence.distances)[0]
    lines: list[tuple[kit.figures.Role, str, str]] = [
        ("method", TWO_STAGES, classes[answers[problem.candidates - 1]]),
        ("baseline", SOFTMAX, f"{classes[answers[0]]}, {evidence.proba.max():.0%}"),
        ("rival", JOINT, f"{classes[joint.argmax()]}, {joint.max():.0%}"),
    ]
    with picker:
        kit.numbers(kit.Quantity("Its class", lines))
    with result:
        traces, layout = picture.strip(pipeline, evidence, 0, sprites.uri(upload.content), top=1)
        kit.chart(
            "own",
            {"data": traces, "layout": layout | {"margin": {"l": 2, "r": 8, "t": 8, "b": 30}}},
            "Your picture, with each class's probability and nearest training picture",
            height=280,
        )
        kit.caption(
            f"It is stretched to {problem.size.side} × {problem.size.side} pixels. The classifier "
            "always names one of its classes, even for a picture that belongs to none. To classify "
            "a whole zip of pictures, see Downloads."
        )
