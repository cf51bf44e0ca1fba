"""Lessons: one TOML file each, and their reader."""
