"""Finds a template: the page's own in `templates`, and a feature's beside its scripts."""

import jinja2

from ... import static

_loaders = [jinja2.PackageLoader(__package__ or "", "templates"), jinja2.PackageLoader(static.__name__, "js")]
templates = jinja2.Environment(
    loader=jinja2.ChoiceLoader(_loaders),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
