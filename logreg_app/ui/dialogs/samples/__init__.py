"""The table editor, for typing or correcting samples."""

from logreg_app.ui.dialogs.samples.dialog import SamplesDialog

__all__ = ["SamplesDialog"]
