"""The Good settings tab: the sparsity and the share of rows, by cross-validation."""

from pages import kit
from pages.methods.self_paced.problem import Problem
from regcore.base.validation import Array
from regcore.sparse import experiments
from regcore.sparse.design import at_most

_RATIOS = [0.3, 0.1, 0.03, 0.01, 0.003, 0.001]
_SHARES = [100, 95, 90, 80, 70, 60, 50]
# An SVR takes far longer than the sparse fit, and more so with more rows.
_MAX_ROWS = {"linear": 1000, "svr": 300}
_N_FOLDS = 4


def show(problem: Problem) -> None:
    """Validate on the rows as the fit gets them, so with no knowledge of which are wrong."""
    design, untuned = problem.design, dict(problem.settings)
    ratio, share = untuned.pop("alpha_ratio"), untuned.pop("final_share")
    rows = at_most(len(design.X), _MAX_ROWS[untuned["head"]])
    X, Y = design.X[rows], design.Y[rows]
    splits = experiments.folds(X, Y, Y, _N_FOLDS)

    def errors(tried: dict[str, float]) -> Array:
        settings = {"alpha_ratio": tried["alpha"], "final_share": tried["share"] / 100}
        return experiments.validation_errors(splits, untuned | settings)

    used = f"a random {len(rows):,} of the {len(design.X):,}" if len(X) < len(design.X) else "the"
    kit.find_settings(
        [
            kit.Knob("share", "% of rows admitted", _SHARES, 100 * share, log=False),
            kit.Knob("alpha", "α, sparsity", _RATIOS, ratio),
        ],
        errors,
        measure="Median error (target sds)",
        how=f"Each is cross-validated in {_N_FOLDS} folds of {used} "
        f"{'training ' * bool(problem.truth)}rows.",
        depends_on=(X, Y, untuned),
    )
    kit.caption(
        "The folds hold wrong rows too, so the search judges by the median error, which they "
        "cannot sway."
        + " The scores above come from these same rows, so tuning flatters them a little."
        * (not problem.truth)
    )
