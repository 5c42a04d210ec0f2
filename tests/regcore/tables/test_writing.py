import pandas as pd

from regcore.tables.writing import spreadsheet_csv


def test_text_cannot_become_a_formula():
    frame = pd.DataFrame({"=1+1": ["@cmd", "plain"], "y": [-1.5, 2]})
    lines = spreadsheet_csv(frame).decode("utf-8-sig").splitlines()
    assert lines == ["'=1+1,y", "'@cmd,-1.5", "plain,2.0"]
