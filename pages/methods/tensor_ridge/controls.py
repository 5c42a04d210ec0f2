"""The page's controls, top to bottom."""

from pages import kit
from pages.kit.data.uploads import TABLE
from pages.methods.tensor_ridge.declaration import BETA, LAMBDA, RANK, TENSOR
from pages.methods.tensor_ridge.problem import Problem, Uploaded
from pages.methods.tensor_ridge.upload import ARRAYS, choose_samples
from regcore.tensors import datasets
from regcore.tensors.experiments import Settings
from regcore.tensors.splits import Pool
from regcore.tensors.terms import Terms

# (examples per class, β) with which a sample opens
_OPENING = {"digits": (1, 0.1), "fashion": (1, 0.1), "serology": (25, 3.0)}
_UNITS = "It acts as if the data had standard deviation 1."


def choose_problem() -> Problem:
    source = kit.data_source(files=(TABLE, ARRAYS))
    if source.generated:
        return _generated(source.key)
    if source.uploaded:
        return _uploaded(choose_samples(source))
    shots, beta = _OPENING[source.key]
    BETA.draw(low=0.001, high=10.0, default=beta)
    LAMBDA.draw(default=10.0)
    return _real(datasets.sample(source.key), shots)


def _generated(key: str) -> Problem:
    for parameter in (BETA, LAMBDA, RANK):
        parameter.draw()
    n_samples = kit.slider("n", "Samples", 50, 500, 150, step=5, per_data=True)
    noise = kit.slider("noise", "Noise in y", 0.0, 3.0, 0.5, step=0.05)
    seed = kit.new_sample()
    truth = datasets.pattern(key, seed, noise)
    settings = Settings(**TENSOR.settings())
    return Problem(truth, seed, n_samples, truth.split(seed, n_samples), settings)


def _uploaded(pool: Uploaded) -> Problem:
    # Targets of ±1 are far from linear in the cells, so classes need more shrinkage.
    beta, alpha = (0.3, float(pool.X[0].size)) if pool.classes else (1.0, 1.0)
    BETA.draw(low=0.001, default=beta, grid=BETA.grid[::2], help=f"{BETA.help} {_UNITS}")
    LAMBDA.draw(default=alpha, help=f"{LAMBDA.help} {_UNITS}")
    problem = _real(pool, pool.most_shots if pool.classes else 1)
    if (used := len(problem.split.y) + len(problem.split.y_test)) < len(pool.y):
        why = "to keep to Examples per class and " if pool.classes else ""
        kit.note(f"The picture uses {used:,} of the {len(pool.y):,} samples, {why}to stay quick.")
    if pool.shots_are_capped:
        kit.note(f"At this size the page trains on at most {pool.most_shots} of a class.")
    return problem


def _real(pool: Pool, shots: int) -> Problem:
    RANK.draw(high=min(RANK.high, Terms(pool.X.shape[1:]).rank_limit))
    shown = 0
    if pool.classes:
        label, why = "Examples per class", "The paper trains on one. Some are always held out."
        shots = kit.slider(
            "shots", label, 1, pool.most_shots, shots, log=True, help=why, per_data=True
        )
    with kit.side_by_side():
        if len(pool.classes) > 2:
            name = kit.choice("class", "Class to draw", pool.classes, per_data=True)
            shown = pool.classes.index(name)
        fixed = isinstance(pool, Uploaded) and pool.design.ordered and not pool.classes
        seed = 0 if fixed else kit.new_sample("New split")
    settings = Settings(**TENSOR.settings(), standardised=isinstance(pool, Uploaded))
    split = kit.derived(type(pool).split, pool, seed, shots)
    return Problem(pool, seed, shots, split, settings, shown)
