"""Lessons, practice and Check my code. Each is imported and built when a student first asks for it."""
