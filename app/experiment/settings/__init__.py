"""The settings and view parameters: their declarations, defaults and consequences."""
