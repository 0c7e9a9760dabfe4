"""Instructions per move of two-player play, counted under qemu: kernels and plain rules.

This needs qemu-user and a GCC for both CPUs. qemu cannot run avx512.
"""

import json
import re
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

BENCHES = Path(__file__).parent
CSRC = BENCHES.parent / "csrc"
KERNELS = {"aarch64": ["neon"], "x86_64": ["avx2", "portable"]}
SOURCES = r"/(rules|position|random_bot|flood|stream|network|quick\w*|playout|\w+_tables)\.c$"
GAMES = {"zbot": 10_000, "maze": 100_000}
NEON_SHARE = 0.5


def run(*command: object, **options) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True, **options)


def compile_objects(cpu: str, folder: Path) -> list[Path]:
    """Only the files that these games need, with the flags that CMake gives them."""
    run(
        *("cmake", "-S", CSRC.parent, "-B", folder, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"),
        *("-DCMAKE_SYSTEM_NAME=Linux", f"-DCMAKE_C_COMPILER={cpu}-linux-gnu-gcc"),
        "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON",
    )
    objects = []
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        kernel = re.search(r"-DGG_KERNEL_(\w+)", entry["command"])
        if re.search(SOURCES, entry["file"]) and (not kernel or kernel[1] in KERNELS[cpu]):
            command = shlex.split(entry["command"])
            objects.append(Path(entry["directory"], command[command.index("-o") + 1]))
            objects[-1].parent.mkdir(parents=True, exist_ok=True)
            run(*command, cwd=entry["directory"])
    return objects


@pytest.fixture(scope="module", params=KERNELS)
def cpu(request) -> str:
    return request.param


@pytest.fixture(scope="module")
def count(cpu: str, tmp_path_factory) -> Callable[[str, str, str | None, int], tuple[int, int]]:
    """Gives the instructions and the moves of so many games, on a kernel or the plain rules."""
    folder = tmp_path_factory.mktemp(cpu)
    objects = compile_objects(cpu, folder)
    qemu, plugin, program = f"qemu-{cpu}", folder / "count.so", folder / "play_games"
    major = run(qemu, "--version").stdout.split()[2].split(".")[0]
    source = BENCHES / "count_instructions.c"
    run("cc", "-O2", "-shared", "-fPIC", f"-DQEMU_MAJOR={major}", source, "-o", plugin)

    def play(game: str, bot: str, kernel: str | None, games: int) -> tuple[int, int]:
        playout = f"-DPLAYOUT(game)=gg_##game##_playout_{kernel}"
        choice = playout if kernel else f"-DGG_KERNEL_{KERNELS[cpu][-1]}"
        run(
            *(f"{cpu}-linux-gnu-gcc", "-O3", "-static", f"-I{CSRC}", f"-I{CSRC / 'include'}"),
            *(choice, BENCHES / "play_games.c", *objects, "-o", program),
        )
        played = run(qemu, "-cpu", "max", "-plugin", plugin, program, game, games, bot)
        return int(played.stderr), int(played.stdout)

    return play


@pytest.mark.parametrize("bot", ["random", "quick"])
@pytest.mark.parametrize("game", GAMES)
def bench_instructions(figure, count, cpu: str, game: str, bot: str) -> None:
    games = GAMES[game] // (10 if (game, bot) == ("maze", "quick") else 1)
    few = games // 20
    instructions, plain_moves = count(game, bot, None, few)
    plain = instructions / plain_moves
    figure(f"{game}, {bot}, plain rules on {cpu}", f"{plain:.1f} instructions a move")
    for kernel in KERNELS[cpu]:
        assert count(game, bot, kernel, few)[1] == plain_moves
        instructions, moves = count(game, bot, kernel, games)
        share = instructions / moves / plain
        figure(
            f"{game}, {bot}, {kernel}",
            f"{instructions / moves:.1f} instructions a move, {share:.2f} of the plain rules'",
            f"at most {NEON_SHARE}",
            share <= NEON_SHARE if kernel == "neon" else None,
        )
