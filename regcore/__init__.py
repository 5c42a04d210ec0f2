"""The solvers behind Regression Lab.

The names listed here are the public interface. Subpackages serve the app and may change.
"""

from regcore.base.errors import DegenerateFitWarning, InputError
from regcore.compare import compare_methods
from regcore.data.preparing import prepare
from regcore.data.series import regular_series
from regcore.data.windows import lag_windows
from regcore.images import LinearDecoder, TwoStageImageClassifier
from regcore.images.files import read_pictures
from regcore.lines import ConventionalTLS, TotalLeastSquares
from regcore.lines.agreement import method_agreement
from regcore.privacy import PrivateLinearRegression, private_release
from regcore.sparse import SelfPacedRegressor
from regcore.svm import LagrangianSVR, ProjectionTwinSVC, ShiftedSVR, TwinSVC
from regcore.tables import Table, read_table
from regcore.tensors import TensorRidge, TensorRidgeClassifier
from regcore.traffic import BoostedRegressor
from regcore.traffic.seasonal.forecasting import forecast, rolling_forecasts

__version__ = "0.2.0"

__all__ = [
    "BoostedRegressor",
    "ConventionalTLS",
    "DegenerateFitWarning",
    "InputError",
    "LagrangianSVR",
    "LinearDecoder",
    "PrivateLinearRegression",
    "ProjectionTwinSVC",
    "SelfPacedRegressor",
    "ShiftedSVR",
    "Table",
    "TensorRidge",
    "TensorRidgeClassifier",
    "TotalLeastSquares",
    "TwinSVC",
    "TwoStageImageClassifier",
    "compare_methods",
    "forecast",
    "lag_windows",
    "method_agreement",
    "prepare",
    "private_release",
    "read_pictures",
    "read_table",
    "regular_series",
    "rolling_forecasts",
]
