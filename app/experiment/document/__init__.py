"""The stored document: its parts, the changes to it, and its earlier formats."""
