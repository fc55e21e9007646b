"""The one error that users are meant to see."""

from logreg_app.text import Text


class InputError(ValueError):
    """Input that gives no result. The message names the cause, and nothing has changed."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message
