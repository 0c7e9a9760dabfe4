"""Fills the templates in. Jinja2 escapes every value, so a user's text stays text."""

from typing import Any

import jinja2

from glowgrid._core.errors import printable
from glowgrid._core.names import COLUMNS
from glowgrid._core.native import in_setup
from glowgrid.description import Description
from glowgrid.reports import charts, wins, wording
from glowgrid.runs.comparisons import limit_of
from glowgrid.text import counted


def render_page(name: str, rules: Description, **values: Any) -> bytes:
    """The template, and those that it imports, see all the `values`."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        finalize=_spelt,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.do"],
    )
    templates.filters |= {"commas": "{:,}".format, "counted": counted}
    templates.globals |= {"charts": charts, "wins": wins, "wording": wording, "COLUMNS": COLUMNS}
    templates.globals["in_setup"] = in_setup
    templates.globals |= {"rules": rules, "limit": limit_of(rules.ends).name, **values}
    page = templates.get_template(name).render()
    # A value holds no line break, so these are all the templates' own, with their indentation.
    return (" ".join(filter(None, map(str.strip, page.split("\n")))) + "\n").encode()


def _spelt(value: object) -> object:
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    is_text = isinstance(value, str) and not hasattr(value, "__html__")
    return printable(str(value)) if is_text else value
