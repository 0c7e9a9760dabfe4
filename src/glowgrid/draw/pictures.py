"""Pictures to keep or share. `size` is the LED panel that they show."""

import os
from collections.abc import Sequence
from contextlib import suppress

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
            picture = encode(game, size, palette=palette)
            _replace(name, picture.encode() if isinstance(picture, str) else picture)
            return
    raise ValueError(f"{name}: a picture's name must end in .gif, .png or .svg")


def _replace(name: str, data: bytes) -> None:
    target = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(target), f".glowgrid-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)
