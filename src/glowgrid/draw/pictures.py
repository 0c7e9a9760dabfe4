"""Pictures to keep or share. `size` is the LED panel that they show."""

import os
from collections.abc import Sequence

from glowgrid import record
from glowgrid._core.game import GameCore
from glowgrid.draw.shots import Sheet, film, glowing, still
from glowgrid.draw.vector import encode_svg


def svg(game: GameCore, size: Sequence[int] | None = None, *, palette: str = "standard") -> str:
    """The present position."""
    sheet = Sheet(game, size)
    return encode_svg(still(game, sheet), sheet, glowing(palette))


def png(game: GameCore, size: Sequence[int] | None = None, *, palette: str = "standard") -> bytes:
    """The present position."""
    from glowgrid.draw.raster import encode_png

    sheet = Sheet(game, size)
    return encode_png(still(game, sheet), sheet, glowing(palette))


def gif(game: GameCore, size: Sequence[int] | None = None, *, palette: str = "standard") -> bytes:
    """The game's whole history, as an animation that loops."""
    from glowgrid.draw.raster import encode_gif

    sheet = Sheet(game, size)
    return encode_gif(lambda: film(game, sheet), sheet, glowing(palette))


def save(
    game: GameCore,
    path: str | os.PathLike[str],
    size: Sequence[int] | None = None,
    *,
    palette: str = "standard",
) -> None:
    """Writes a GIF, PNG or SVG, as the name ends. The file is replaced whole or not at all."""
    name = os.fspath(path)
    for ending, encode in ((".gif", gif), (".png", png), (".svg", svg)):
        if name.lower().endswith(ending):
            record.write_atomically(path, encode(game, size, palette=palette))
            return
    raise ValueError(f"{name}: a picture's name must end in .gif, .png or .svg")
