"""Opens the window."""

import sys

from logreg_app.ui.app import main

if __name__ == "__main__":
    sys.exit(main())
