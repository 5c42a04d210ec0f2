"""Linear decoder, declared."""

import io
import zipfile

from PIL import Image

from pages import kit
from pages.methods.linear_decoder.lessons import BACKGROUND, LESSONS
from regcore.images.datasets import shapes


def _folders() -> bytes:
    album, file = shapes(per_class=12, side=48), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for label, name in enumerate(album.classes[:3]):
            for number, picture in enumerate(album.pictures[album.labels == label], start=1):
                with archive.open(f"{name}/{number:02}.png", "w") as member:
                    Image.fromarray(picture).save(member, "PNG")
    return file.getvalue()


METHOD = kit.Method(
    stem="linear_decoder",
    title="Linear decoder",
    section="Series and images",
    question="Can filters learnt without labels tell pictures apart?",
    sentence="Learns filters without labels, shortlists classes with them, and lets the nearest picture "
    "decide.",
    step=9,
    idea="Learning the features themselves",
    template=kit.Template("A zip with a folder of pictures for each class.", _folders, "zip"),
    rehearsed=True,
    not_compared="It classifies colour pictures, not rows of a table.",
    lessons=LESSONS,
    background=BACKGROUND,
)
