"""Background for the self-paced regression page."""

from pages.kit import Background

BACKGROUND = Background(
    symbols={
        "W,\\ b": "The slopes, one for each column and target, and the intercepts",
        "w_j": "The slopes of column $j$. Their length says how much it matters",
        "L_i": "Row $i$'s loss: its squared misses, added over the targets",
        "v_i": "Row $i$'s weight, from 0 (left out) to 1 (kept)",
        "\\lambda": "The largest loss that is kept, which the paper calls the age. Each stage "
        "raises it",
        "\\alpha": "The lasso penalty. The slider is its share of the penalty that keeps nothing",
    },
    use="when a few of many columns drive your targets, and some targets may have been recorded "
    "wrongly. It needs a guess at the clean share: guess low.",
    avoid="on clean data, where it wastes rows, or on skewed data, where the hard rows may carry "
    "the signal. Wrong *inputs* can escape it.",
    source="Gan Jiangzhang, Zhong Zhi, Yu Hao, Lei Cong and Zhao Shuzhi, in Chinese. Our copy has "
    "lost its title; it calls the method *multiple regression analysis based on self-paced "
    "learning* (SPM_RS).",
    ours="Most formulas are rebuilt from its prose. How λ rises and how rows are first "
    "ranked are our choices. Soft weights, α as a share, the Newton solver and the test for "
    "wrong-looking rows are our additions.",
)
