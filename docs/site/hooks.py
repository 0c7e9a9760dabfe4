"""Adds to the site what docs/ lacks: the README, linked source files, and the reference.

Pages are written to be read in the repository, so their links are paths in it, and the reference
pages only name what they cover.
"""

import argparse
import html
import logging
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

import glowgrid
from glowgrid.cli import make_parser

ROOT = Path(__file__).parents[2]
LINK = re.compile(r'(?:(?<=\]\()|(?<=<img src="))(?!\w+:)[^)#"\s]+')
NAMES = re.compile(r"^(?:`glowgrid[\w.]*`,?\s)+$", re.MULTILINE)
FOR_THE_REPOSITORY = re.compile(r"^The \[built manual\].*\n", re.MULTILINE)
HEADER_SECTION = re.compile(r"^/\* ---- (.+?) ----(.*?)\*/\n", re.MULTILINE | re.DOTALL)
# Their subclasses show their members.
BASE_CLASSES = ("glowgrid.Game", "glowgrid.Batch")

log = logging.getLogger("mkdocs.hooks")
sources: dict[str, Path] = {}
"""Where each page of the site comes from."""


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Gives a page to every file or folder outside docs/ that a page links to."""
    sources.clear()
    sources.update({f.src_uri: ROOT / "docs" / f.src_uri for f in files.documentation_pages()})
    waiting = [ROOT / "README.md", *sources.values()]
    for path in waiting:
        if not path.exists():
            continue  # MkDocs reports the link
        if not path.is_relative_to(ROOT / "docs"):
            uri, inclusion = site_uri(path), InclusionLevel.NOT_IN_NAV
            sources[uri] = path
            files.append(File.generated(config, uri, content=page_for(path), inclusion=inclusion))
        if path.suffix == ".md":
            linked = {(path.parent / link).resolve() for link in LINK.findall(path.read_text())}
            waiting += sorted(linked - set(waiting))
    return files


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    uri = page.file.src_uri
    source = sources[uri]

    def site_link(link: re.Match[str]) -> str:
        target = site_uri((source.parent / link[0]).resolve())
        return posixpath.relpath(target, posixpath.dirname(uri) or ".")

    if source.suffix != ".md":
        page.meta["search"] = {"exclude": True}  # a listing has nearly every word
    if uri.startswith("reference/"):
        markdown = FOR_THE_REPOSITORY.sub("", markdown)
    if source.suffix == ".md":
        markdown = LINK.sub(site_link, markdown)
    if uri == "reference/commands.md":
        page.meta["search"] = {"boost": 2}
        return markdown + "".join(command_help(make_parser()))
    if uri == "reference/c.md":
        return markdown + header_sections((ROOT / "csrc/include/glowgrid.h").read_text())
    if uri == "reference/python.md":
        for name in glowgrid.__all__:
            if f"`glowgrid.{name}`" not in markdown:
                log.warning("%s does not list glowgrid.%s", uri, name)
    return NAMES.sub(docstrings, markdown) if uri.startswith("reference/") else markdown


def on_post_build(config: MkDocsConfig) -> None:
    """The theme has no setting for how a query is read."""
    (worker,) = Path(config.site_dir).glob("assets/javascripts/workers/search.*.js")
    worker.write_text((ROOT / "docs/site/search.js").read_text() + worker.read_text())


def site_uri(path: Path) -> str:
    name = path.relative_to(ROOT).as_posix()
    if name == "README.md":
        return "index.md"
    if name.startswith("docs/"):
        return name.removeprefix("docs/")
    # MkDocs leaves out hidden folders, such as .ci.
    return f"repository/{name.removeprefix('.').removesuffix('.md')}.md"


def page_for(path: Path) -> str:
    if path.suffix == ".md":
        return path.read_text()
    shown = sorted(each for each in path.iterdir() if each.is_file()) if path.is_dir() else [path]
    listings = (
        f'````{each.suffix[1:] or "text"} title="{each.name}"\n{each.read_text()}````\n'
        for each in shown
    )
    return "\n".join([f"# {path.relative_to(ROOT)}\n", *listings])


def docstrings(names: re.Match[str]) -> str:
    no_members = "    options: {members: false, inherited_members: false}\n"
    return "".join(
        f"::: {name}\n{no_members * (name in BASE_CLASSES)}\n"
        for name in re.findall(r"[\w.]+", names[0])
    )


def command_help(parser: argparse.ArgumentParser) -> Iterator[str]:
    """As lists, because the columns of --help do not fit a phone."""
    formatter = parser._get_formatter()
    formatter.add_usage(None, parser._get_positional_actions(), [], prefix="")
    usage = formatter.format_help().strip()
    yield f"\n## {parser.prog}\n\n<p>{html.escape(parser.description or '')}</p>\n"
    yield f"<p><code>{html.escape(usage)}</code></p>\n"
    commands = []
    for group in parser._action_groups:
        rows = []
        for action in group._group_actions:
            if isinstance(action, argparse._SubParsersAction):
                commands += action.choices.values()
            elif action.help not in (None, argparse.SUPPRESS) and action.dest != "help":
                flag = html.escape(formatter._format_action_invocation(action))
                meaning = html.escape(formatter._expand_help(action))
                rows.append(f"<dt><code>{flag}</code></dt><dd>{meaning}</dd>")
        if rows:
            yield f"<p><b>{str(group.title).capitalize()}</b></p>\n<dl>{''.join(rows)}</dl>\n"
    for command in commands:
        yield from command_help(command)


def header_sections(header: str) -> str:
    """The header as it is, but with a heading for each of its sections."""
    opening, *rest = HEADER_SECTION.split(header)
    parts = [f"\n```c\n{opening.strip()}\n```\n"]
    for title, comment, code in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        about = re.sub(r"^ \* ?", "", comment, flags=re.MULTILINE).replace("[", r"\[")
        parts.append(f"## {title}\n\n{about}\n\n```c\n{code.strip()}\n```\n")
    return "\n".join(parts)
