"""Files that a teacher takes away."""
