"""The settings, the page, lessons, exports and the command line."""
