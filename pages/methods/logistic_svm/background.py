"""Background for the logistic regression and support vector machine page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        r"x_i,\ y_i": "A point's inputs, and its class: +1 if it is the positive one, and else −1",
        r"w,\ b": "The slopes and the intercept of the score",
        "C": "How much the losses count, against keeping $w$ small",
        r"\gamma": "How narrow the Gaussian kernel's bumps are. A larger one bends more",
        "a_j": "The height of the bump on support vector $j$",
    },
    use="to predict a class: logistic regression for probabilities and slopes that can be read, "
    "and the support vector machine for a boundary that bends.",
    avoid="by accuracy alone when one class is rare. Logistic regression cannot bend its boundary, "
    "and the support vector machine is slow beyond some thousands of rows.",
    source="Cox (1958, *Journal of the Royal Statistical Society B* 20, 215), and Cortes and "
    "Vapnik (1995, *Machine Learning* 20, 273).",
    ours="Only the pictures. The fits are scikit-learn's `LogisticRegression` and `SVC`.",
)
