"""Each library may be missing without the others, and none loads with glowgrid itself."""

import subprocess
import sys

import pytest

SCRIPT = """
import sys
import glowgrid
assert not {"gymnasium", "pettingzoo", "pyspiel"} & set(sys.modules)
sys.modules.update(dict.fromkeys(sys.argv[1:]))
from glowgrid import rl
for make in rl.zbot_env, lambda: rl.ZBotEnv(), lambda: rl.spiel_game("maze"):
    try:
        print(type(make()).__name__)
    except ImportError as error:
        print(error)
"""


def needs(library):
    return f'this adapter needs {library}; run: pip install "glowgrid[rl]"'


@pytest.mark.parametrize(
    ("missing", "lines"),
    [
        (["open_spiel", "pyspiel"], ["ZBotAECEnv", "ZBotEnv", needs("open_spiel")]),
        (["gymnasium", "pettingzoo"], [needs("pettingzoo"), needs("gymnasium"), "SpielGame"]),
    ],
)
def test_a_missing_library_names_its_install_command(missing, lines):
    run = subprocess.run([sys.executable, "-c", SCRIPT, *missing], capture_output=True, text=True)
    assert (run.stdout.splitlines(), run.stderr, run.returncode) == (lines, "", 0)
