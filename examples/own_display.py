"""A display of your own: this one paints the terminal, two pixels to a character.

From this folder:  python own_animation.py --display own_display:Blocks,size=32x16
"""

from glowgrid import board


class Blocks(board.Display):
    def __init__(self, size: tuple[int, int] = (16, 16)) -> None:
        self.size = size
        self._lines_drawn = 0

    def show(self, pixels: board.Pixels) -> None:
        rows = [[";".join(map(str, pixel)) for pixel in row] for row in pixels.tolist()]
        rows.append(["0;0;0"] * self.size[0])  # in case the height is odd
        print("\x1b[F" * self._lines_drawn, end="")
        for upper, lower in zip(rows[::2], rows[1::2], strict=False):
            cells = (f"\x1b[38;2;{a}m\x1b[48;2;{b}m▀" for a, b in zip(upper, lower, strict=True))
            print(*cells, "\x1b[0m", sep="", flush=True)
        self._lines_drawn = len(rows) // 2
