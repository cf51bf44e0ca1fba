"""Lessons. Each is one TOML file in this folder; `docs/lessons.md` describes the format."""

from .lesson import built_in_lessons, find_lesson
from .staging import card_json

__all__ = ["built_in_lessons", "card_json", "find_lesson"]
