"""The Rivals tab: the paper's comparison of ways to choose columns for one SVR."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.self_paced.problem import METHOD, Problem
from regcore.sparse.experiments import SELECTORS, Score, Settings, Split, rival_predictions, score

_LOOKS: list[tuple[fig.Role, str]] = [
    ("method", METHOD),
    ("baseline", "CSFS (plain fit)"),
    ("rival", "LSG21 (reconstructed)"),
    ("rival2", "SLRR"),
    ("rival3", "RSR"),
    ("data", "All columns"),
]


def show(problem: Problem) -> None:
    """Held-out aCC and RMSE of each selector."""
    settings = {name: value for name, value in problem.settings.items() if name != "head"}
    found = kit.remember_at_rest(_compared, problem.splits, settings)
    names = [
        f"{name}: {round(kept, 1):g} kept"
        for (_, name), (_, kept) in zip(_LOOKS, found, strict=True)
    ]
    accs = [result.acc for result, _ in found]
    errors = [problem.overall(result.rmse) for result, _ in found]
    charts = {
        "rivals-acc": ("held-out correlation, aCC (more is better)", accs),
        "rivals-rmse": (f"held-out RMSE {problem.error_unit} (less is better)", errors),
    }
    for column, (key, (title, values)) in zip(
        st.columns(2, gap="large"), charts.items(), strict=True
    ):
        traces = [
            fig.bars(
                [value],
                [name],
                role,
                orientation="h",
                text=[kit.significant(value)],
                textposition="outside",
                cliponaxis=False,
                hoverinfo="skip",
            )
            for (role, _), name, value in zip(_LOOKS, names, values, strict=True)
        ]
        x = fig.axis(title, (1.2 * min(0, *values), 1.15 * max(values) if max(values) > 0 else 1))
        with column:
            kit.chart(
                key,
                fig.figure(traces, x, fig.axis("", autorange="reversed"), barmode="overlay"),
                title,
                height=300,
            )
    best = 1 + int(np.argmax(accs[1:]))
    lead = 100 * (accs[0] - accs[best])
    standing = f"{abs(lead):.1f} points of aCC {'ahead of' if lead > 0 else 'behind'}"
    kit.verdict(
        f"Self-pacing is {standing if abs(lead) >= 0.05 else 'level with'} the best alternative, "
        f"{_LOOKS[best][1]}. The paper reports a lead of several points over every rival."
    )
    kit.caption(
        "As in the paper, each method only chooses columns, and the same SVR then learns from all "
        "the training rows. The rivals keep as many columns as the plain fit. CSFS is the plain "
        "fit when every row has its targets; SLRR adds a low rank; RSR ignores the targets; LSG21 "
        "ties similar targets together, by a formula that we could not check against its source. "
        "With one target, SLRR and LSG21 are the plain fit too. A point or two is within chance. "
        "To set the SVR's C and γ, predict with the SVR."
    )


def _compared(splits: list[Split], settings: Settings) -> list[tuple[Score, float]]:
    work = (result for split in splits for result in rival_predictions(split, settings))
    results = list(kit.track(work, len(splits) * len(SELECTORS), "Fitting the rivals"))
    each = (zip(*results[k :: len(SELECTORS)], strict=True) for k in range(len(SELECTORS)))
    return [(score(splits, predicted), float(np.mean(kept))) for predicted, kept in each]
