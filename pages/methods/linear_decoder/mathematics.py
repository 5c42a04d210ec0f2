"""The Mathematics tab, with the current numbers in it."""

from pages import kit
from pages.methods.linear_decoder.controls import Problem
from pages.methods.linear_decoder.declaration import DISTANCES
from pages.methods.linear_decoder.pipeline import Pipeline

_STAGES = r"""
**1. Learn.** A patch $x$ of @values values is encoded as $a=\operatorname{sigmoid}(xW_1+b_1)$ and
rebuilt as $\hat x=aW_2+b_2$. The cost adds the error, the weights' size, and how far each unit's
mean activation $r_j$ is from $\rho=@rho$. They now average $@active$.
$$J=\underbrace{\frac1{2m}\sum_i|\hat x_i-x_i|^2}_{@error}
+\underbrace{\frac\lambda2\left(|W_1|^2+|W_2|^2\right)}_{@decay}
+\underbrace{\beta\sum_j\mathrm{KL}(\rho,r_j)}_{@sparsity}=@objective$$
$$\mathrm{KL}(\rho,r)=\rho\ln\frac\rho r+(1-\rho)\ln\frac{1-\rho}{1-r}$$
**2. Convolve and pool.** Each filter is tried at every place, and averaged in cells. The number of
features is
$$h\left\lfloor\frac{s-p+1}q\right\rfloor^2=@h\left\lfloor\frac{@s-@p+1}{@q}\right\rfloor^2=@count$$
**3. Rank.** Softmax turns @fed $f$ into probabilities, minimising the mean of
$-\ln P(\text{true class})$ plus $\frac\mu2|\Theta|^2$:
$$P(c\mid f)=\frac{e^{\theta_c\cdot f+t_c}}{\sum_d e^{\theta_d\cdot f+t_d}},\qquad\mu=@mu$$
**4. Decide.** Among the training pictures of the @k likeliest classes, the nearest gives the
answer. Distance is @distance, on @made hand-made features.

**Why a linear decoder?** A sigmoid squeezes any number into the range 0 to 1. The output has none,
so it can rebuild whitened patches, which have any sign and size.
"""


def show(problem: Problem, pipeline: Pipeline) -> None:
    decoder, size, last = pipeline.decoder, problem.size, pipeline.decoder.history_[-1]
    terms = {name: getattr(last, name) for name in ("error", "decay", "sparsity", "objective")}
    terms |= {"rho": decoder.rho, "active": last.activation.mean(), "mu": problem.mu}
    counts = {"h": decoder.n_hidden, "s": size.side, "p": size.patch, "q": problem.pool}
    counts |= {"values": 3 * size.patch**2, "count": size.n_features(decoder, problem.pool)}
    counts |= {"k": problem.candidates, "made": pipeline.neighbours.known.shape[1]}
    terms |= {name: str(count) for name, count in counts.items()}
    fed = "raw pixels" if problem.raw_pixels else "the features"
    kit.derivation(_STAGES, 3, fed=fed, distance=DISTANCES[problem.distance], **terms)
