"""The lines of a script that refit a model, explain it, predict a new file and save it."""

from dataclasses import replace
from pathlib import Path

from joblib import dump

from pages.kit.answer.question import Question
from pages.kit.answer.rows import N_WORST
from pages.kit.data.pickers import n_folds
from pages.kit.export.new_rows import NEW_ROWS
from pages.kit.export.script import Script
from pages.kit.server.run import RUN
from regcore import InputError, compare_methods, read_table
from regcore.answer.explaining import MOST_SHUFFLED
from regcore.compare.lineup import LINEUP


def with_answer(script: Script, question: Question) -> Script:
    """The script with those lines added, if it reads the table itself and the model can be had."""
    if script.data or not question.design:
        return script
    if question.several_targets:
        return script
    question = question.of_target()
    try:
        design = question.study(n_folds()).design
    except InputError:
        return script
    entry, run = question.entry.entered(design), RUN.get()
    settings = entry.candidates[0]
    method = settings if question.model.entry in LINEUP else entry.build(**settings)
    new = run.visit.uploads.get(NEW_ROWS.slot)
    reading = "".join(f", {k}={v!r}" for k, v in (new.overrides if new else {}).items())
    roles = {"roles": run.upload.roles} if run.upload and run.upload.roles else {}
    columns = {**design.arguments, **roles}
    ranking = [
        "importances = model.importances()",
        'print("Inputs that matter:", importances["input"][importances["matters"]].tolist())',
    ]
    lines = [
        "",
        *([f"# {question.caution}"] if question.caution else []),
        "# Refit to all the rows. Fits to the folds judge it, and give its uncertainty.",
        f"refitted = compare_methods(frame, methods=chosen, n_folds={n_folds()}, "
        f"seed={question.seed}, **question)",
        'model = refitted["model"][0]',
        *(ranking if len(design.inputs) <= MOST_SHUFFLED else []),
        f'print("Worst misses:", model.held_out_rows()["row"].head({N_WORST}).tolist())',
        "",
        "# joblib.load gives the model back. The file holds your rows too, so share it with care.",
        f"dump(model, '{question.prefix}{run.page}_model.joblib')",
    ]
    # These come last, so that a file of other columns costs nothing else.
    predicting = [
        "",
        f"NEW_ROWS = {new.name if new else 'new_rows.csv'!r}",
        "if Path(NEW_ROWS).exists():",
        f"    new_rows = read_table(NEW_ROWS, like=table{reading}).frame",
        f"    model.save_predictions(new_rows, '{question.prefix}new_predictions.csv')",
    ]
    return replace(
        script,
        lines=[*script.lines, *lines],
        last=predicting,
        given={**script.given, "question": columns, "chosen": {entry.key: method}},
        uses=[*script.uses, compare_methods, read_table, Path, dump],
    )
