"""Lessons and background for the linear decoder page.

Training takes seconds, so the lessons need only two decoders beyond the page's opening one.
"""

from pages.kit import Background, Lesson

_SHAPES = {"data": "shapes", "candidates": "1"}

LESSONS = [
    Lesson(
        key="features",
        title="Learning without labels",
        question="Softmax, a linear model for classes, does poorly on these shapes' raw pixels. "
        "The filters were learnt without seeing a single label. What happens if softmax is told "
        "how well each filter matches, in place of the pixels?",
        before={**_SHAPES, "pixels": "1"},
        pin_before=True,
        guesses=["It gets worse", "Little changes", "It gets far better"],
        answer=2,
        settings=_SHAPES,
        explanation="It now names {accuracy.softmax} of the shapes. A pixel changes "
        "whenever a shape moves or takes another colour. Learning to rebuild small patches turned "
        "many filters into edge finders, and which edges lie roughly where is what makes a shape.",
        effect=lambda n: n["accuracy.softmax"] > 62,
    ),
    Lesson(
        key="dense",
        title="Few filters at a time",
        question="The penalty β makes the decoder rebuild each patch with only a few filters "
        "switched on. What do the filters become if it is free to use them all?",
        before=_SHAPES,
        pin_before=True,
        guesses=["Noise", "Sharper edges", "Whole shapes"],
        answer=0,
        settings={**_SHAPES, "beta": "0"},
        explanation="Almost any mixture of filters can rebuild a patch if all may join in, so none "
        "has a reason to specialise. Softmax falls to {accuracy.softmax}. It is having "
        "to be sparing that makes each filter stand for one thing, such as an edge.",
        effect=lambda n: n["accuracy.softmax"] < 45,
    ),
    Lesson(
        key="pooling",
        title="Forgetting where",
        question="Each filter's matches are averaged in nine cells of the picture, so that a shape "
        "may shift a little. What happens to accuracy with one average for the whole picture?",
        before=_SHAPES,
        pin_before=True,
        guesses=["It rises", "It falls", "It stays the same"],
        answer=1,
        settings={**_SHAPES, "pool": "42"},
        explanation="Softmax falls to {accuracy.softmax}. It still knows which edges the "
        "picture has, but no longer where: a square and a cross are both made of level and "
        "upright edges, and differ in how those are arranged.",
        effect=lambda n: 40 < n["accuracy.softmax"] < 60,
    ),
    Lesson(
        key="overruled",
        title="A second opinion",
        question="The paper adds a second stage: among softmax's likelier classes, the training "
        "picture nearest in colour and texture decides. What will that do to softmax's accuracy "
        "on shapes that come in any colour?",
        guesses=["Raise it a little", "Leave it alone", "Wreck it"],
        answer=2,
        settings={"data": "shapes"},
        explanation="Softmax alone gets {accuracy.softmax} right, and the two stages "
        "{accuracy.two_stages}. Stage two always has the last word, although by itself it scores "
        "only {accuracy.nearest}. A second opinion pays only if it is about as good as "
        "the first.",
        effect=lambda n: (
            n["accuracy.softmax"] > n["accuracy.two_stages"] + 25 and n["accuracy.nearest"] < 35
        ),
        loses=True,
    ),
]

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
