"""From a user's table to a verdict, and to predictions for new rows."""

from gnb_core.reporting.predicting import predict
from gnb_core.reporting.result import Report, report
from gnb_core.reporting.spreadsheet import as_csv

__all__ = ["Report", "as_csv", "predict", "report"]
