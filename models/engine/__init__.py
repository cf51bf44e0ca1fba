"""Runs the learning rule: a chunk at a time, with a record of every update, until it is over."""
