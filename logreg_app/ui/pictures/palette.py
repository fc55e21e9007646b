"""One palette for all the frames of a GIF. With one each, the background would flicker."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint32]  # rows × columns of 0xRRGGBB
_COMMONEST, _OTHERS = 176, 79  # the writer needs the last of the 256 for "unchanged"
_UNKNOWN = 255
_COLOURS_AT_A_TIME = 2048


def _channels(colours: Pixels) -> NDArray[np.int32]:
    return (colours[:, None].astype(np.int32) >> np.array([16, 8, 0], dtype=np.int32)) & 255


class Palette:
    """The commonest colours are kept exactly. Pillow's own matching is coarser: it tints white and bands the field."""

    def __init__(self, samples: list[Pixels]) -> None:
        colours, counts = np.unique(np.concatenate(samples), return_counts=True)
        by_count = _channels(colours[np.argsort(-counts)])
        spread = Image.fromarray(by_count[None].astype(np.uint8)).quantize(_OTHERS, Image.Quantize.MAXCOVERAGE)
        others = np.array(spread.getpalette(), dtype=np.int32).reshape(-1, 3)[:_OTHERS]
        self._colours = np.unique(np.concatenate([by_count[:_COMMONEST], others]), axis=0)
        self._nearest = np.full(1 << 24, _UNKNOWN, dtype=np.uint8)

    def indexed(self, pixels: Pixels) -> Image.Image:
        new = np.unique(pixels[self._nearest[pixels] == _UNKNOWN])
        for at in range(0, len(new), _COLOURS_AT_A_TIME):
            part = new[at : at + _COLOURS_AT_A_TIME]
            self._nearest[part] = ((_channels(part)[:, None] - self._colours) ** 2).sum(axis=2).argmin(axis=1)
        image = Image.fromarray(self._nearest[pixels])
        image.putpalette(self._colours.astype(np.uint8).tobytes())
        return image
