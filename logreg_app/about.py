"""What the product is called, and where its resources are."""

from pathlib import Path

__version__ = "1.0.0"
DISTRIBUTION = "logreg-app"
# One expression serves a checkout, an editable install, a wheel and a bundle.
RESOURCES = Path(__file__).parent.parent / "resources" / "logreg_app"
