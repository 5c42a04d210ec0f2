"""Every method that suits a table, scored on the same folds. This sits above the families."""

from regcore.compare.comparing import compare_methods

__all__ = ["compare_methods"]
