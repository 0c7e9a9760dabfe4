"""How soon a move reaches 200 watchers, and whether the server's memory grows from game to game.

The real `glowgrid play --web` runs in a process of its own, on loopback. The timed moves are
saved as usual. The 1,000 games are not, as that would mostly wait for the disk.
"""

import asyncio
import json
import os
import re
import select
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiohttp

WATCHERS, MOVES, TARGET_MS = 200, 100, 100
GAMES, WARM_UP_GAMES, TARGET_MB = 1000, 100, 1.0
GAMES_PER_VISIT = 10
MORE_THAN_A_PING = 256


@contextmanager
def server(line: str, folder: Path) -> Iterator[tuple[str, int]]:
    """Its link and its process id."""
    command = [sys.executable, "-m", "glowgrid", "play", *line.split(), "--web", "--port", "0"]
    environment = os.environ | {"XDG_STATE_HOME": str(folder)}
    log = folder / "log"
    with log.open("w") as out, subprocess.Popen(command, env=environment, stdout=out) as process:
        try:
            while not (link := re.search(r"(http://\S+)\n", log.read_text())):
                assert process.poll() is None
                time.sleep(0.05)
            yield link[1], process.pid
        finally:
            process.terminate()


class Page:
    def __init__(self, connection: aiohttp.ClientWebSocketResponse) -> None:
        self.socket, self.token, self.state = connection, "", {}

    async def send(self, kind: str, **fields: object) -> None:
        await self.socket.send_json({"type": kind, **fields})

    async def see(self, condition: Callable[[dict], object]) -> dict:
        while not (self.state and condition(self.state)):
            message = json.loads(await self.socket.receive_str())
            assert message["type"] != "refused", message
            self.token = message.get("token", self.token)
            self.state = message if message["type"] == "state" else self.state
        return self.state

    async def next_turn(self, turn: str) -> dict:
        return await self.see(lambda state: state["turn"] != turn)


@asynccontextmanager
async def visiting(link: str) -> AsyncIterator[Callable]:
    origin, code = link.split("/#")

    async def join(token: str = "", seat: int | None = None) -> Page:
        page = Page(await session.ws_connect(f"{origin}/socket", origin=origin))
        await page.send("join", code=code, token=token)
        if seat is not None:
            await page.send("sit", seat=seat, name="player")
        await page.see(lambda state: seat is None or state["you"] == seat)
        return page

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield join


@contextmanager
def unread(pages: list[Page]) -> Iterator[Callable[[], None]]:
    """Gives a function that returns once a state lies in every page's socket, and reads none."""
    sockets = [page.socket.get_extra_info("socket") for page in pages]

    def wait() -> None:
        for one in sockets:
            assert select.select([one], [], [], 30)[0]

    for one in sockets:
        one.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, MORE_THAN_A_PING)
    yield wait
    for one in sockets:
        one.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, 1)


async def delays(link: str, pid: int) -> tuple[list[float], float]:
    """The milliseconds until the last watcher has each move, and the server's CPU time for one.

    Watchers read after the clock stops, as real ones would not queue for one core to do so.
    """
    async with visiting(link) as join:
        players = [await join(seat=seat) for seat in range(2)]
        watchers = [await join() for _ in range(WATCHERS)]
        state, found, cpu_before = watchers[-1].state, [], cpu_ms(pid)
        for move in range(MOVES):
            turn, legal = state["turn"], state["game"]["legal"]
            mover = players[state["players"][state["game"]["to_move"]]["seat"]]
            with unread(watchers) as wait:
                start = time.perf_counter()
                await mover.send("play", turn=turn, action=legal[move % len(legal)])
                wait()
                found.append(1000 * (time.perf_counter() - start))
            texts = {await watcher.socket.receive_str() for watcher in watchers}
            (state,) = map(json.loads, texts)
            assert int(state["turn"]) == int(turn) + 1
            for player in players:
                await player.see(lambda seen: seen["turn"] == state["turn"])  # noqa: B023
            await asyncio.sleep(0.04)  # keeps to the limit on messages
        return found, (cpu_ms(pid) - cpu_before) / MOVES


def bench_watchers(benchmark, figure, tmp_path):
    with server("zbot --seats human --seed 1", tmp_path) as (link, pid):
        found, cpu = benchmark.pedantic(lambda: asyncio.run(delays(link, pid)))
    measured = (
        f"median {statistics.median(found):.1f} ms, slowest of {MOVES} {max(found):.1f} ms, "
        f"{cpu:.1f} ms of the server's CPU"
    )
    figure(
        f"web: a move to {WATCHERS} watchers", measured, f"{TARGET_MS} ms", max(found) < TARGET_MS
    )


def cpu_ms(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_mb(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


async def memory(link: str, pid: int) -> list[float]:
    """A person plays a bot. Every few games they come back anew, and so does a watcher."""
    async with visiting(link) as join:
        player, watcher, found = await join(seat=0), await join(), []
        token = player.token
        for game in range(WARM_UP_GAMES + GAMES):
            if game % GAMES_PER_VISIT == 0:
                await player.socket.close()
                await watcher.socket.close()
                player, watcher = await join(token), await join()
            while not (state := player.state)["game"]["end"]:
                legal = state["game"]["legal"][0]
                await player.send("play", turn=state["turn"], action=legal[game % len(legal)])
                await player.next_turn(state["turn"])
            await player.send("rematch", turn=state["turn"])
            state = await player.next_turn(state["turn"])
            await watcher.see(lambda seen: seen["turn"] == state["turn"])  # noqa: B023
            found.append(resident_mb(pid))
        return found[WARM_UP_GAMES - 1 :]


def bench_memory(benchmark, figure, tmp_path):
    line = "maze --guard --round-limit 1 --seats human,random --pace 0 --no-save"
    with server(line, tmp_path) as (link, pid):
        found = benchmark.pedantic(lambda: asyncio.run(memory(link, pid)))
    measured = f"{found[0]:.1f} MB before, {found[-1]:.1f} MB after"
    met = max(found) - found[0] < TARGET_MB
    figure(f"web: memory over {GAMES:,} games", measured, f"grows under {TARGET_MB:g} MB", met)
