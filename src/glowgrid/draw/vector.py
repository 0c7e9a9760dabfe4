"""SVG, with no style sheet, so that it looks the same inside any page."""

from html import escape
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from glowgrid.draw import palettes as ink
from glowgrid.draw.shots import BACKGROUND, TEXT_SIZE, UNLIT, Sheet, Shot

# In units of one LED, so that every picture in a notebook defines the same filter.
_GLOW = (
    '<filter id="glowgrid-glow" filterUnits="userSpaceOnUse" x="-2" y="-2" width="132" '
    'height="132" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="0.35"/>'
    '<feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge></filter>'
)


def encode_svg(shot: Shot, sheet: Sheet, colours: NDArray[np.uint8]) -> str:
    names = [f"#{bytes(colour).hex()}" for colour in colours]
    names[ink.DARK] = f"#{bytes(UNLIT).hex()}"
    # A row of LEDs is one stroke, dashed into dots.
    strokes: dict[int, str] = {ink.DARK: ""}
    for y, row in enumerate(shot.inks.tolist()):
        x = 0
        for colour, run in groupby(row):
            length = len(list(run))
            strokes[colour] = f"{strokes.get(colour, '')}M{x} {y}h{length - 0.5}"
            x += length
    unlit, *lit = (f'<path stroke="{names[colour]}" d="{d}"/>' for colour, d in strokes.items())
    texts = [
        f'<text x="{x:g}" y="{y + TEXT_SIZE / 3:g}" fill="{names[colour]}">{escape(text)}</text>'
        for text, x, y, colour in [*sheet.names, *sheet.labels(shot.caption)]
    ]
    width, height, led = sheet.width, sheet.height, sheet.led
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">',
        f"<title>{escape(shot.caption[1][0][0])}</title>",
        _GLOW,
        f'<rect width="{width}" height="{height}" rx="10" fill="#{bytes(BACKGROUND).hex()}"/>',
        f'<g transform="translate({sheet.left + led / 2:g} {sheet.top + led / 2:g}) scale({led})" '
        'fill="none" stroke-width="0.76" stroke-linecap="round" stroke-dasharray="0.01 0.99">',
        unlit,
        '<g filter="url(#glowgrid-glow)">',
        *lit,
        "</g></g>",
        f'<g font-family="sans-serif" font-size="{TEXT_SIZE}" text-anchor="middle">',
        *texts,
        "</g></svg>\n",
    ]
    return "\n".join(lines)
