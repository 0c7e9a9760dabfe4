"""Play on phones and in browsers."""

from glowgrid import imports

imports.require("web", "the web page", "aiohttp", "ifaddr", "segno")

from glowgrid.web.server import Server, serve  # noqa: E402

__all__ = ["Server", "serve"]
