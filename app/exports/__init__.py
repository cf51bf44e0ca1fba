"""Files made from the document on screen.

A maker gives the "text", and a "note" if it was cut short. A slow one is a generator, which yields its
progress and the text in parts, and returns the note.
"""
