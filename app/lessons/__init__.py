"""Lessons. Each is one TOML file in `built_in`; `docs/lessons.md` describes the format."""

from .catalog import built_in_lessons, find_lesson, lesson_menu, read_lesson_files
from .staging import card_json

__all__ = ["built_in_lessons", "card_json", "find_lesson", "lesson_menu", "read_lesson_files"]
