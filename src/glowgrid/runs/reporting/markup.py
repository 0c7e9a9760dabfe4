"""HTML and SVG in which everything is text, unless `tag` made it."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeAlias

from glowgrid._core.errors import printable


class Markup(str):
    """Needs no more escaping."""


Content: TypeAlias = str | Iterable["Content"] | None


def joined(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return Markup(escape(content if content.isprintable() else printable(content)))
    return Markup("".join(map(joined, content or ())))


def tag(name: str, /, *content: Content, **attributes: str | float | None) -> Markup:
    """`name` may carry classes, as in "p.note". Write text-anchor as text_anchor."""
    name, *classes = name.split(".")
    attributes = {"class": " ".join(classes) or None, **attributes}
    spelt = "".join(
        f' {key.replace("_", "-")}="{_spelt(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{spelt}>{joined(content)}</{name}>")


def section(name: str, title: str, *content: Content) -> Markup:
    return tag("section", tag("h2", title), content, id=name)


def note(*content: Content) -> Markup:
    return tag("p.note", content)


def table(head: Sequence[str], rows: Iterable[Sequence[Content]], words: int = 1) -> Markup:
    """The first `words` columns go to the left. It scrolls sideways on a narrow screen."""

    def line(kind: str, cells: Sequence[Content]) -> Markup:
        return tag("tr", (tag(kind + ".word" * (i < words), cell) for i, cell in enumerate(cells)))

    body = tag("tbody", (line("td", row) for row in rows))
    return tag("div.scroll", tag("table", tag("thead", line("th", head)), body), tabindex=0)


def facts(kind: str, values: dict[str, Content]) -> Markup:
    pairs = (tag("div", tag("dt", name), tag("dd", value)) for name, value in values.items())
    return tag(f"dl.{kind}", pairs)


def _spelt(value: str | float) -> str:
    return joined(value) if isinstance(value, str) else f"{round(value, 2):g}"
