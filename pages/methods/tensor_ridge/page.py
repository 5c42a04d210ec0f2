"""The page's mathematics, and its parts put together."""

import numpy as np

from pages import kit
from pages.kit.page.assembly import Views
from pages.methods.tensor_ridge import (
    along_beta,
    downloads,
    picture,
    results,
    rivals,
    sweeps,
    tuning,
)
from pages.methods.tensor_ridge.controls import choose_problem
from pages.methods.tensor_ridge.declaration import METHOD
from pages.methods.tensor_ridge.problem import Fits, Problem
from regcore.tensors import experiments

_OBJECTIVE = r"""
A sample $X$ has $N=@N$ axes. A **rank-1 term** takes one vector for each axis and multiplies them
out, written $\circ$, as a times table does. The weights are a sum of such terms:
$$\hat y=\langle W,X\rangle+b,\qquad W=\sum_{r=1}^R u_{r1}\circ\dots\circ u_{rN}$$
Ridge must learn @cells weights. At rank @rank, these vectors hold $@rank\times(@sides)=@count$
numbers. To the sum of squares the fit adds ridge's penalty and another for each term, and minimises
$$J=\sum_i(y_i-\hat y_i)^2+\lambda\,|W|^2+\beta\sum_r c_r$$
$$=@misfit+@alpha\times@squares+@beta\times@lengths=@total$$
**Why terms drop out.** A term of strength $s$ costs at least $\beta\sqrt N s^{1/N}$,
which is steepest
at zero, so a weak term cannot pay its way. The same shape gives $J$ many valleys: the fit is the
bottom of one of them, and a deleted term never returns.
"""
_CLASSES = """
**Classes.** Each gets its own $W$, fitted to $+1$ for its samples and $-1$ for the rest, and the
largest score wins. These numbers are for the class that is drawn.
"""


def _maths(problem: Problem, fits: Fits) -> None:
    """The model, the objective and their values."""
    model, shape, shown = fits.model, problem.split.shape, problem.shown
    misfit, squares, lengths = (part[shown] for part in experiments.objective_parts(model))
    rank, total = model.history_.rank[-1, shown], model.history_.objective[-1, shown]
    counts = {"N": len(shape), "cells": np.prod(shape), "rank": rank, "count": rank * sum(shape)}
    sizes = {name: f"{n:,}" for name, n in counts.items()} | {"sides": "+".join(map(str, shape))}
    terms = {"misfit": misfit, "squares": squares, "lengths": lengths, "total": total}
    text = _OBJECTIVE + (_CLASSES if problem.classes else "")
    kit.derivation(text, alpha=model.alpha, beta=model.beta, **sizes, **terms)
    if problem.settings.standardised:
        kit.caption(
            "The sliders act as if the data had standard deviation 1. Here λ and β are in "
            "your data's units, as TensorRidge takes them (alpha and beta)."
        )


def _views(problem: Problem) -> Views[Problem, Fits]:
    of_classes = {"confusion": ("Confusion", results.show_confusion)}
    return {
        "sweeps": ("The sweeps", sweeps.show),
        "path": ("Along β", along_beta.show),
        "rivals": ("Rivals", rivals.show),
        **(of_classes if problem.classes else {}),
    }


PAGE = kit.Page(
    method=METHOD,
    controls=choose_problem,
    fit=Fits.of,
    picture=picture.show,
    paired=along_beta.show_rank_and_score,
    numbers=results.show,
    views=_views,
    answer=results.question,
    errors=tuning.show_errors,
    tune=tuning.show,
    maths=_maths,
    downloads=downloads.show,
)
