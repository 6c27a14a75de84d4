"""This module mixes and compares colours, which are written as #rrggbb."""

import colorsys
from functools import lru_cache

from deckbuilder.printing.shapes import Colour

WHITE = "#ffffff"
BLACK = "#000000"
# WCAG 2 asks for this contrast between small text and its ground.
LEGIBLE_CONTRAST = 4.5


def channels(colour: Colour) -> tuple[float, ...]:
    return tuple(value / 255 for value in bytes.fromhex(colour[1:]))


@lru_cache(maxsize=1024)
def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """Return the colour moved by this share of the way towards the other."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(255 * (own + (far - own) * share)) for own, far in pairs).hex()


def luminance(colour: Colour) -> float:
    """Return the relative luminance, as WCAG 2 defines it."""
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colour: Colour, other: Colour) -> float:
    darker, lighter = sorted((luminance(colour), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=256)
def legible_on(ground: Colour, dark: Colour = BLACK) -> Colour:
    """Return white or the dark colour, whichever is legible. Where neither is, black always is."""
    return next((ink for ink in (WHITE, dark) if contrast(ground, ink) >= LEGIBLE_CONTRAST), BLACK)


@lru_cache(maxsize=256)
def tint(colour: Colour, lightness: float) -> Colour:
    """Return the same hue at this lightness, so that pale and deep colours give tints of one strength."""
    hue, own, saturation = colorsys.rgb_to_hls(*channels(colour))
    # A colour that is pale already needs a paler tint.
    lightness = 1 - (1 - lightness) * min(1, 4.5 * (1 - own))
    return _from_hls(hue, lightness, min(saturation * 0.85, 0.45 + 0.5 * luminance(colour) ** 0.5))


@lru_cache(maxsize=256)
def deepened(colour: Colour, least_contrast: float) -> Colour:
    """Return the colour, darkened until it has this contrast with white."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*channels(colour))
    while contrast(colour, WHITE) < least_contrast:
        lightness *= 0.96
        # A darkened yellow turns olive, unless it leans towards orange.
        hue -= 0.0016 * (0.09 < hue < 0.18)
        colour = _from_hls(hue, lightness, saturation)
    return colour


def _from_hls(hue: float, lightness: float, saturation: float) -> Colour:
    return "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()
