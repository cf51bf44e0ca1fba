"""The ES modules, CSS and font of the page."""
