"""Compare: every method that suits a table, and plain baselines, on the same folds."""

from pages import kit
from pages.kit.server.output import columns, region
from pages.kit.server.run import RUN
from pages.tools.compare import opening, results, running, using
from pages.tools.compare.controls import choose_design
from regcore.compare.standings import standings

with kit.plain_page(
    "compare",
    "Compare",
    "Which method predicts your table best, and is the difference real?",
    buttons=True,
):
    with region("compare"):
        controls, board = columns("controls", "board")
    RUN.get().below = region("below")
    with running.refusals_on(board):
        with controls:
            source, design = choose_design()
        job = running.job_for(design)
        study, active, scores = job.shared, job.active, job.results
        table = standings(study, scores)
        with board:
            running.show_buttons(job, active, len(scores))
            if not active and using.is_open(table):
                using.show(design, table)
            else:
                results.show_outcome(study, table)
                opening.show_buttons(source, study, table)
                results.show_confusion(study, table)
                results.show_details(study, table, active)
        with controls:
            results.show_protocol(study)
