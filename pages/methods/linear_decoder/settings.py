"""What the page's controls describe."""

from collections.abc import Hashable
from dataclasses import dataclass

from regcore.images import LinearDecoder
from regcore.images.pictures import Album

DISTANCES = {
    "euclidean": "Euclidean",
    "sqrt": "Square-root",
    "cityblock": "City-block",
    "cosine": "Cosine",
    "mahalanobis": "Mahalanobis",
}
TWO_STAGES, SOFTMAX, NEAREST, JOINT = (
    "Two stages",
    "Softmax alone",
    "Nearest alone",
    "One softmax on both",
)


@dataclass(frozen=True)
class Size:
    """A size of picture. Every pooling is a multiple of the first, so needs no new convolution."""

    label: str
    side: int
    patch: int
    n_patches: int
    pools: tuple[int, ...]
    usual_pool: int

    def cells(self, pool: int) -> int:
        """How many pooling cells fit along a map."""
        return (self.side - self.patch + 1) // pool


SIZES = {
    "32": Size("32 pixels, filters of 5", 32, 5, 10_000, (7, 14, 28), 14),
    "48": Size("48 pixels, filters of 6", 48, 6, 10_000, (7, 14, 21, 42), 14),
    "96": Size("96 pixels, filters of 8 (the paper's)", 96, 8, 100_000, (19, 38, 76), 19),
}


@dataclass(frozen=True)
class Training:
    """The settings behind the Train button. The fields' names are link parameters."""

    hidden: int = 64
    rho: float = 0.035
    beta: float = 5.0
    decay: float = 0.003
    whiten: bool = True
    epsilon: float = 0.1
    steps: int = 1000
    size: str = "48"

    def decoder(self, seed: int) -> LinearDecoder:
        size = SIZES[self.size]
        return LinearDecoder(
            n_hidden=self.hidden,
            patch_size=size.patch,
            rho=self.rho,
            beta=self.beta,
            alpha=self.decay,
            whiten=self.whiten,
            epsilon=self.epsilon,
            n_patches=size.n_patches,
            max_iter=self.steps,
            learning_rate=min(0.02, 2 / self.hidden),  # wide decoders need shorter steps
            random_state=seed,
        )


@dataclass(frozen=True)
class Problem:
    """The pictures and every setting. `origin` tells one album from another without hashing it."""

    album: Album
    origin: Hashable
    uploaded: bool
    training: Training
    pending: bool
    seed: int
    pool: int
    raw_pixels: bool
    mu: float
    distance: str
    blocks: tuple[str, ...]
    candidates: int
    shown: int  # counts among the test pictures

    @property
    def size(self) -> Size:
        return SIZES[self.training.size]

    @property
    def n_classes(self) -> int:
        return len(self.album.classes)
