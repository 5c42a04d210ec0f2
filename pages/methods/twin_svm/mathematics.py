"""The objective, with the current fit's numbers in it."""

from pages import kit
from pages.methods.twin_svm.declaration import ULSPTSVM
from pages.methods.twin_svm.fitting import Fits, Problem
from regcore.svm.twin_experiments import objective_terms

_OBJECTIVE = r"""
@naming Class $A$ has a mean $m$ and an axis $w$, on which a point's position is ${p=w\cdot(x-m)}$.
The axis keeps $A$ near 0, class $B$ near 1 and the Universum $U$ near $\tau$, with a ridge
$\alpha$, by minimising
$$\sum_A p^2+C\sum_B(p-1)^2+C_U\sum_U(p-@tau)^2+\alpha|w|^2$$
$$=@own+@C\cdot@other+@C_universum\cdot@neither+@alpha\cdot@size=@total$$
With $M$ a group's sum of $(x-m)(x-m)^\top$ and $s$ its sum of $x-m$, that is one linear system,
here of size @rank:
$$(M_A+C\,M_B+C_U M_U+\alpha I)\,w=C\,s_B+C_U\,\tau\,s_U$$
$B$ gets its own axis in the same way, and a point goes to the class with the smaller $|p|$. Each
further axis solves the same problem at right angles to the earlier ones, and the squares of $p$ are
then added up.

**The paper's names.** The Universum twin is ULSPTSVM, the least-squares projection twin support
vector machine with a Universum, and the plain twin is LSPTSVM. The older twin (TSVM) and its
Universum form (UTSVM) fit a line or plane to each class, and charge for the other class only where
it comes too close, which takes two quadratic programs.
"""


def show(problem: Problem, fits: Fits) -> None:
    data, model = problem.data, fits[ULSPTSVM].estimator
    terms = objective_terms(model, data.X, data.y, problem.universum)
    if model.class_weight:
        terms[:2] *= [len(data.y) / (2 * size) for size in data.train.class_sizes.values()]
    total = terms @ [1.0, model.C, model.C_universum, model.alpha]
    a, b = map(kit.code, data.classes)
    naming = f"Call {a} class $A$, and {b} class $B$." if data.classes != ("A", "B") else ""
    sums = dict(zip(("own", "other", "neither", "size"), terms, strict=True))
    weights = {name: getattr(model, name) for name in ("C", "C_universum", "alpha", "tau")}
    rank = str(model.features_.rank)
    kit.derivation(_OBJECTIVE, 3, naming=naming, rank=rank, total=total, **sums, **weights)
    weighted = "Each class's sums are weighted, as if the two had equally many rows."
    kit.caption(weighted if model.class_weight else "")
