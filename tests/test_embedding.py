"""What other programs build on: packed games, the wheel's C files, and two examples."""

import os
import re
import runpy
import subprocess
import zlib
from pathlib import Path

import firmware
import numpy as np
import pytest
from samples import any_games

import glowgrid as gg

ROOT = Path(__file__).parent.parent


def test_a_packed_game_unpacks_and_ends_with_zlibs_checksum(rng):
    for game in any_games(rng, 100):
        packed = game.pack()
        assert type(game).unpack(packed) == game
        assert packed[-4:] == zlib.adler32(packed[:-4]).to_bytes(4, "little")


def test_unpacking_refuses_an_impossible_game_with_a_right_checksum():
    packed = bytearray(gg.Maze().pack())
    packed[12] = 20  # the height of a1
    packed[-4:] = zlib.adler32(packed[:-4]).to_bytes(4, "little")
    with pytest.raises(ValueError, match="impossible"):
        gg.Maze.unpack(packed)
    with pytest.raises(ValueError, match="not a whole packed game of this kind"):
        gg.ZBot.unpack(gg.Maze().pack())


def test_the_package_carries_the_header_declarations_and_library():
    header = Path(gg.get_include(), "glowgrid.h").read_text()
    assert f'#define GG_VERSION "{gg.__version__}"' in header
    assert Path(gg.get_library()).read_bytes().startswith(b"!<arch>")
    declared = Path(gg.get_include(), "libglowgrid.pxd").read_text()
    names = set(re.findall(r"\b(?:gg|GG)_\w+", header)) - {"GG_BUILDING_SHARED", "GG_END"}
    assert names - set(re.findall(r"\w+", declared)) == set()


def minimax(game, depth):
    if not depth or game.over:
        return game.scores[0] - game.scores[1]
    leads = []
    for steer in game.legal_actions():
        game.play(steer)
        leads.append(minimax(game, depth - 1))
        game.undo()
    return max(leads) if game.to_move == 0 else min(leads)


def test_the_tree_search_example_equals_plain_minimax():
    example = runpy.run_path(str(ROOT / "examples" / "tree_search.py"))
    batch = gg.ZBotBatch(12, seed=1, size=5, shade=2)
    assert np.array_equal(example["values"](batch, 4), [minimax(game, 4) for game in batch])


def test_the_firmware_example_shows_pythons_frames(tmp_path):
    example, program = ROOT / "examples/firmware", tmp_path / "firmware"
    sources = [example / "firmware.c", ROOT / "tests/c/cortex_m/scripted_board.c"]
    library = [f"-I{gg.get_include()}", gg.get_library(), "-pthread"]
    subprocess.run(
        [os.environ.get("CC", "cc"), f"-I{example}", *sources, *library, "-o", program], check=True
    )
    assert firmware.check([program]) > 1000
