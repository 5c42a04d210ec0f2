"""Background for the ridge and lasso page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        r"w_j,\ b": "The coefficient of input $j$, and the intercept, which is not penalised",
        r"\lambda": "The penalty's strength. A larger one shrinks the coefficients more",
        "m": "The mix: 0 is ridge, 1 is the lasso, and between them lies the elastic net",
        "n": "The number of training rows",
    },
    use="when there are few rows for each input, or inputs that nearly repeat each other. The "
    "lasso suits a few inputs that matter, and ridge many that matter a little.",
    avoid="to learn the true size of an effect, as every coefficient is shrunk, or to prove that "
    "an input is irrelevant: of several alike, the lasso tends to keep one. It fits no curves.",
    source="Ridge is from Hoerl and Kennard (1970, *Technometrics* 12, 55), the lasso from "
    "Tibshirani (1996, *JRSS B* 58, 267), and their mix from Zou and Hastie (2005, *JRSS B* 67, "
    "301).",
    ours="Only the pictures. The fits are scikit-learn's `ElasticNet` and `LinearRegression`.",
)
