"""Tables in, exports out, and workspace files. No Qt."""
