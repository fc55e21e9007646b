"""The cards that stand beside the views during a lesson, a question or a check of a student’s code."""
