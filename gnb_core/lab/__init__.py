"""`gnb lab`: the learner's own copy of the lessons, and the hooks for Jupyter."""

from gnb_core.lab.saving import before_save

__all__ = ["before_save"]
