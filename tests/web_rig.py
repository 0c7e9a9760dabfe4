"""A table on a loopback server of its own, and guests who speak to it as the page does."""

import asyncio
import functools
import json
from contextlib import asynccontextmanager
from unittest import mock

import aiohttp

from glowgrid import web
from glowgrid.table import Host, Table
from glowgrid.web import limits


def run_async(test):
    @functools.wraps(test)
    def run(**arguments):
        asyncio.run(asyncio.wait_for(test(**arguments), 60))

    return run


class Guest:
    def __init__(self, socket):
        self.socket, self.heard, self.state, self.token = socket, [], None, None

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def next(self, kind):
        while True:
            self.heard.append(await self.socket.receive_str())
            message = json.loads(self.heard[-1])
            if message["type"] == "state":
                self.state = message
            if message["type"] == kind:
                return message
            assert message["type"] != "refused", message

    async def see(self, condition):
        while not (self.state and condition(self.state)):
            await self.next("state")
        return self.state

    async def see_seats(self, *states):
        await self.see(lambda state: tuple(p["state"] for p in state["players"]) == states)

    async def refusal(self, kind, **fields):
        await self.send(kind, **fields)
        return (await self.next("refused"))["text"]

    async def sit(self, seat, name="guest"):
        await self.send("sit", seat=seat, name=name)
        self.token = (await self.next("seated"))["token"]
        await self.see(lambda state: state["you"] == seat)
        return self

    async def close_code(self):
        """None if the connection is simply cut."""
        while (frame := await self.socket.receive()).type is aiohttp.WSMsgType.TEXT:
            self.heard.append(frame.data)
        return frame.data if frame.type is aiohttp.WSMsgType.CLOSE else None


class Party:
    def __init__(self, session, link, table=None):
        self.session, self.table, self.sockets = session, table, []
        self.origin, self.code = link.split("/#")
        self.port = int(self.origin.rpartition(":")[2])

    @property
    def turn(self):
        return str(self.table.view().turn)

    async def connect(self, **headers):
        headers = {"Origin": self.origin} | headers
        headers = {name: value for name, value in headers.items() if value is not None}
        self.sockets.append(await self.session.ws_connect(f"{self.origin}/socket", headers=headers))
        return Guest(self.sockets[-1])

    async def join(self, token=""):
        guest = await self.connect()
        await guest.send("join", code=self.code, token=token)
        await guest.next("state")
        return guest

    async def seat(self, seat, name="guest"):
        return await (await self.join()).sit(seat, name)


@asynccontextmanager
async def visiting(link, table=None):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        party = Party(session, link, table)
        yield party
        await asyncio.gather(*(socket.close() for socket in party.sockets))


@asynccontextmanager
async def serving(host):
    """Guests answer pings only while a test reads from them, so none are sent."""
    patient = mock.patch.object(limits, "HEARTBEAT_SECONDS", 3600)
    with patient, host, web.serve(host, port=0) as server:
        async with visiting(server.link, host.table) as party:
            yield party


def party_of(game, seats="human", save=None, **settings):
    return serving(Host(Table(game, seats, seed=1, **settings), pace=0, save=save))
