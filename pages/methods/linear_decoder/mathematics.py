"""The Mathematics tab, with the current numbers in it."""

from pages import kit
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.declaration import DISTANCES
from pages.methods.linear_decoder.pipeline import Pipeline


def show(problem: Problem, pipeline: Pipeline) -> None:
    decoder, size, tex = pipeline.decoder, problem.size, kit.tex
    last, side = decoder.history_[-1], size.side - size.patch + 1
    kit.prose(
        f"**1. Learn.** A patch $x$ of {3 * size.patch**2} values is encoded as "
        r"$a=\operatorname{sigmoid}(xW_1+b_1)$ and rebuilt as $\hat x=aW_2+b_2$. The cost adds "
        r"the error, the weights' size, and how far each unit's mean activation $r_j$ is from "
        rf"$\rho={decoder.rho:g}$. They now average {last.activation.mean():.3f}."
    )
    kit.formula(
        r"J=\underbrace{\frac1{2m}\sum_i|\hat x_i-x_i|^2}_{" + tex(last.error, 3) + "}"
        r"+\underbrace{\frac\lambda2\left(|W_1|^2+|W_2|^2\right)}_{" + tex(last.decay, 3) + "}"
        r"+\underbrace{\beta\sum_j\mathrm{KL}(\rho,r_j)}_{" + tex(last.sparsity, 3) + "}"
        f"={tex(last.objective, 3)}"
    )
    kit.formula(r"\mathrm{KL}(\rho,r)=\rho\ln\frac\rho r+(1-\rho)\ln\frac{1-\rho}{1-r}")
    kit.prose(
        f"**2. Convolve and pool.** Each filter is tried at all {side} × {side} places, and "
        "averaged in cells. The number of features is"
    )
    kit.formula(
        rf"h\left\lfloor\frac{{s-p+1}}q\right\rfloor^2={decoder.n_hidden}\left\lfloor"
        rf"\frac{{{size.side}-{size.patch}+1}}{{{problem.pool}}}\right\rfloor^2"
        f"={size.n_features(decoder, problem.pool)}"
    )
    kit.prose(
        f"**3. Rank.** Softmax turns {'raw pixels' if problem.raw_pixels else 'the features'} "
        rf"$f$ into probabilities, minimising the mean of $-\ln P(\text{{true class}})$ plus "
        rf"$\frac\mu2|\Theta|^2$, with $\mu={problem.mu:g}$:"
    )
    kit.formula(r"P(c\mid f)=\frac{e^{\theta_c\cdot f+t_c}}{\sum_d e^{\theta_d\cdot f+t_d}}")
    kit.prose(
        f"**4. Decide.** Among the training pictures of the {problem.candidates} likeliest "
        f"classes, the nearest gives the answer. Distance is {DISTANCES[problem.distance]}, on "
        f"{pipeline.neighbours.known.shape[1]} hand-made features."
    )
    kit.prose(
        "**Why a linear decoder?** A sigmoid squeezes any number into the range 0 to 1. The output "
        "has none, so it can rebuild whitened patches, which have any sign and size."
    )
