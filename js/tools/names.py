"""Prints the Python package's names, and its grammar of bots' names, as a JavaScript module.

It reads the source, so that the package need not be built.
"""

import ast
import json
import re
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "src" / "glowgrid"
WANTED = {
    "_core/names.py": ["COLOURS", "ENDS"],
    "bots/revisions.py": ["LEVELS"],
    "bots/builtin.py": ["_USUAL_BUDGETS", "_UNITS", "_BUDGET", "_CHANCE"],
    "bots/__init__.py": ["USUAL_ADVISERS"],
}


def assigned_values(source: str) -> dict[str, ast.expr]:
    assignments = (node for node in ast.parse(source).body if isinstance(node, ast.Assign))
    return {ast.unparse(node.targets[0]): node.value for node in assignments}


def as_javascript(expression: ast.expr) -> str:
    value = eval(ast.unparse(expression), {"re": re, "Level": lambda bot, revision: bot})
    if isinstance(value, re.Pattern):
        return f"/^(?:{value.pattern})$/"
    if isinstance(value, dict):
        return f"new Map({json.dumps(list(value.items()))})"
    return f"Object.freeze(/** @type {{const}} */ ({json.dumps(value)}))"


for path, names in WANTED.items():
    values = assigned_values((PACKAGE / path).read_text(encoding="utf-8"))
    for name in names:
        print(f"export const {name.lstrip('_')} = {as_javascript(values[name])};")
