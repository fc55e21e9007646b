"""The mathematics. No Qt and no files."""
