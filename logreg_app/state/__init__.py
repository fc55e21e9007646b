"""What a student is working on. No Qt and no files."""
