"""Linear decoder, declared."""

from dataclasses import dataclass

from pages import kit
from pages.methods.linear_decoder.background import BACKGROUND
from regcore.images import LinearDecoder
from regcore.images.reading import MAX_PICTURES, MIN_PER_CLASS

TWO_STAGES = kit.Who("two_stages", "Two stages", "method")
SOFTMAX = kit.Who("softmax", "Softmax alone", "baseline")
NEAREST = kit.Who("nearest", "Nearest alone", "rival2")
JOINT = kit.Who("joint", "One softmax on both", "rival")


@dataclass(frozen=True)
class Size:
    """A size of picture. Every pooling is a multiple of the first, so needs no new convolution."""

    label: str
    side: int
    patch: int
    n_patches: int
    pools: tuple[int, ...]
    usual_pool: int

    def n_features(self, decoder: LinearDecoder, pool: int) -> int:
        return decoder.n_hidden * ((self.side - self.patch + 1) // pool) ** 2


SIZES = {
    "32": Size("32 pixels, filters of 5", 32, 5, 10_000, (7, 14, 28), 14),
    "48": Size("48 pixels, filters of 6", 48, 6, 10_000, (7, 14, 21, 42), 14),
    "96": Size("96 pixels, filters of 8 (the paper's)", 96, 8, 100_000, (19, 38, 76), 19),
}
BLOCKS = {
    "hsv": "Colour histogram",
    "coherence": "Colour coherence",
    "direction": "Edge directions",
}
ABOUT_BLOCKS = (
    "What stage two compares: how common each hue, saturation and brightness is; how much of each "
    "colour lies in large patches; and which way the edges run (Tamura's texture measure)."
)
DISTANCES = {
    "euclidean": "Euclidean",
    "sqrt": "Square-root",
    "cityblock": "City-block",
    "cosine": "Cosine",
    "mahalanobis": "Mahalanobis",
}

# The decoder's settings, which wait for the Train button.
HIDDEN = kit.Slider(
    "hidden",
    "Hidden units (filters)",
    16,
    400,
    64,
    argument="n_hidden",
    stops=(16, 25, 36, 49, 64, 81, 100, 144, 256, 400),
    help="How many filters are learnt. The paper has 400.",
)
RHO = kit.Slider(
    "rho",
    "ρ, target activation",
    0.01,
    0.3,
    0.035,
    log=True,
    help="How active a unit should be on average.",
)
BETA = kit.Slider(
    "beta", "β, sparsity weight", 0.0, 10.0, 5.0, step=0.1, help="How firmly units are held to ρ."
)
DECAY = kit.Slider(
    "decay",
    "λ, weight decay",
    0.0001,
    0.1,
    0.003,
    argument="alpha",
    log=True,
    help="The ridge penalty on the decoder's weights.",
)
WHITEN = kit.Switch(
    "whiten",
    "Whiten the patches",
    True,
    help="Removes the likeness of neighbouring pixels, so that the decoder attends to edges.",
)
EPSILON = kit.Slider(
    "epsilon",
    "ε, whitening floor",
    0.001,
    1.0,
    0.1,
    log=True,
    help="Small values amplify noise; large ones hardly whiten.",
)
STEPS = kit.Slider(
    "steps",
    "Training steps",
    0,
    3000,
    1000,
    argument="max_iter",
    stops=(0, 30, 100, 300, 1000, 3000),
    help="0 leaves the filters random.",
)
SIZE = kit.Choice(
    "size", "Picture size", {key: size.label for key, size in SIZES.items()}, "48", buttons=False
)
TRAINED = HIDDEN, RHO, BETA, DECAY, WHITEN, EPSILON, STEPS, SIZE

# These act at once. The ranges of the first two follow the classes and the size.
CANDIDATES = kit.Slider(
    "candidates",
    "Candidate classes",
    1,
    10,
    5,
    per_data=True,
    help="Stage one, softmax, shortlists this many classes. In stage two the nearest training "
    "picture among them decides. The paper keeps half.",
)
POOL = kit.Slider(
    "pool",
    "q, pooling cell (pixels)",
    7,
    42,
    14,
    help="Each filter's map is averaged over squares of this side. Large ones forget where "
    "things are.",
)
MU = kit.Slider(
    "mu",
    "μ, softmax's weight decay",
    0.001,
    10.0,
    0.1,
    log=True,
    grid=(0.001, 0.01, 0.1, 1, 10),
    help="The ridge penalty on softmax's weights.",
)
PIXELS = kit.Switch(
    "pixels", "Give softmax raw pixels", help="12 × 12 pixels in place of the filters."
)
DISTANCE = kit.Choice(
    "distance",
    "Distance in stage two",
    DISTANCES,
    buttons=False,
    help="Euclidean, the paper's, is the straight-line distance between two pictures' features. "
    "Square-root takes their roots first, City-block adds up their differences, Cosine compares "
    "only their proportions, and Mahalanobis allows for their correlations.",
)

METHOD = kit.Method(
    stem="linear_decoder",
    title="Linear decoder",
    section="Series and images",
    question="Can filters learnt without labels tell pictures apart?",
    sentence="Learns filters without labels, shortlists classes with them, and lets the nearest "
    "picture decide.",
    step=9,
    idea="Learning the features themselves",
    builds_on=("logistic_svm",),
    sources=(
        kit.Sample(
            "drawings",
            "Drawings of ten kinds",
            "Drawings from the Open Clip Art Library (public domain), classed by its folders.",
            table=False,
        ),
        kit.Generated(
            "shapes", "Shapes in any colour", "Eight shapes. Colour says nothing of shape."
        ),
        kit.Generated(
            "tinted", "Shapes, a colour each", "Eight shapes, each near a hue of its own."
        ),
    ),
    wanted="It is a zip with one folder of JPEG or PNG pictures for each class, or an .npz of "
    f"images and labels. A class needs {MIN_PER_CLASS} pictures, and does better with 50. Up to "
    f"{MAX_PICTURES:,} pictures are used.",
    template="A zip with a folder of pictures for each class.",
    rehearsed=True,
    not_compared="It classifies colour pictures, not rows of a table.",
    background=BACKGROUND,
)
