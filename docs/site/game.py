"""Completes the game in docs/game, with the JavaScript package, the panel's files and the words."""

import json
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files

from glowgrid import draw
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import GAMES
from glowgrid.leds.captions import key_inks
from glowgrid.table.presenter import bold_runs, presenter

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "js/dist"
SHARED = {
    "page": ("dom.js", "icon.svg"),
    "panel_page": ("leds.js", "lights.js", "pads.js", "panel.css"),
}
# Without the guard, either of two Maze players can force a draw.
OPTIONS: dict[str, dict[str, Any]] = {
    "zbot": {"players": 2},
    "maze": {"players": 2, "guard": True},
}


def on_files(files: Files, config: MkDocsConfig) -> Files:
    if not (PACKAGE / "index.js").exists():
        raise PluginError("the game needs the JavaScript package; run node js/build.js")
    sources = {f"dist/{path.name}": path for path in PACKAGE.iterdir() if path.suffix != ".ts"}
    for folder, names in SHARED.items():
        sources |= {name: ROOT / "src/glowgrid/web" / folder / name for name in names}
    for name, path in sources.items():
        files.append(File.generated(config, f"game/{name}", abs_src_path=str(path)))
    files.append(File.generated(config, "game/facts.json", content=json.dumps(facts())))
    return files


def facts() -> dict[str, Any]:
    games = {}
    for name, options in OPTIONS.items():
        game = GAMES[name](**options)
        games[name] = {
            "title": DESCRIPTIONS[name].title,
            "credit": DESCRIPTIONS[name].credit,
            "phrases": DESCRIPTIONS[name].phrases,
            "options": options,
            "rules": list(map(bold_runs, presenter(game).rules())),
        }
    return {"games": games, "inks": {palette: key_inks(palette, 2) for palette in draw.PALETTES}}
