"""Background for the linear decoder page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        "x,\\ \\hat x": "One of $m$ small patches, and the decoder's copy of it",
        "W_1,\\ W_2": "The $h$ filters, and the weights that rebuild a patch from their answers",
        "r_j,\\ \\rho": "How active filter $j$ is on average, and how active it should be",
        "\\beta": "How firmly each $r_j$ is held to $\\rho$. KL is 0 when they agree",
        "\\lambda,\\ \\mu": "Pull the decoder's and the softmax's weights towards 0",
        "s,\\ p,\\ q": "The sides of a picture, a filter and a pooling cell, in pixels",
        "\\theta_c,\\ t_c": "Softmax's weights and intercept for class $c$",
    },
    use="to see, in seconds and on one processor, how features can be learnt without labels. It "
    "needs only dozens of pictures a class.",
    avoid="where accuracy matters most: a pretrained deep network is far better. Leave out stage "
    "two unless colour and texture tell the classes apart about as well as softmax does.",
    source="A Chinese paper on image classification with a linear decoder and softmax regression. "
    "Our copy has lost its title, its authors' names, its formulas and its tables. It uses "
    "pictures of 96 pixels, 400 filters of 8, cells of 19, and half of the classes as candidates.",
    ours="The model is rebuilt from its prose. We chose ρ, β, λ, μ and the hand-made features' "
    "bins. We added whitening, standardised inputs to the softmax, faster solvers, the square-root "
    "and city-block distances, a shrunken covariance for Mahalanobis's, and the one softmax on "
    "both feature sets. “Chance” means that the gap is within its 95% margin on the test pictures.",
)
