"""The parts of the window that a lesson's page can show, besides a tab."""

PARAMETER_PARTS = ("theta", "eta", "standardize", "start", "method", "degree", "l2", "holdout", "keep")
PARTS = ("canvas", "tools", "likelihood", "steps", "messages", *PARAMETER_PARTS)
