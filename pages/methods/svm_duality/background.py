"""Background for the page on classification and regression."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        r"w,\ b,\ \phi": "The weights, the intercept, and the features that let $f$ bend",
        "C": "The cost of an error. A larger one smooths less",
        r"\varepsilon,\ \xi_i": "The half-width of the tube in which errors are free, and point "
        "$i$'s slack: how far it is outside",
        r"M,\ a": r"The largest margin $y_if(x_i)$, and the least $\varepsilon$ that makes the "
        r"fits agree",
        r"h,\ w_2": "How far each copy is moved, and the classifier's weight on height",
        r"\beta_i": "Point $i$'s multiplier: how hard it pulls on the SVR",
    },
    use="to understand the two machines, or when you have a solver for one and need the other.",
    avoid="for speed or accuracy: the copies double the rows, and the curve is always that of "
    "some SVR.",
    source="A Chinese paper on the relation between support-vector classification and regression. "
    "Our copy has lost its title and its authors' names. It takes Theorem 1 from Pontil, Rifkin "
    "and Evgeniou, and the shifted copies and their hulls from Bi and Bennett.",
    ours="We restore an absolute value that is missing from its one-slack constraint, and give "
    "each copy its own slack, as an ordinary classifier does. The formula for $a$, the free and "
    "matched modes and the solver are our additions. When several intercepts are equally good, the "
    "two fits are compared at the nearest pair.",
)
