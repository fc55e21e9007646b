"""The panels. Each draws one snapshot, and none imports another."""
