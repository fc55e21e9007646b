"""The contours of a slice within a view.

The objective is concave, so the ground above each level is convex, and a straight line between two measured heights
stays below it. Each contour is the convex hull of such crossings, so a narrow ridge never breaks into false islands.

Places here are in the view's own units, from 0 to 1 each way.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import floor, log10

import numpy as np

from logreg_app.core.arrays import Floats, Ints
from logreg_app.core.lazy import lazy
from logreg_app.core.slices import Slice

Box = tuple[tuple[float, float], tuple[float, float]]  # the ranges of the two θⱼ
SQUARE = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
_COLUMNS, _ROWS = 33, 23
_HASTY_GRID = 27, 17
_RAYS, _STOPS = 32, 9  # from the top, where a grid is too coarse
HEIGHTS_MEASURED = _COLUMNS * _ROWS + _RAYS * _STOPS
_LADDER = (7, 5, 3, 2, 1)
_CLOSEST = 0.78  # of the distance from the last contour to the top
_DEPTH = 100  # the highest contour is about this much nearer the top than the lowest ground is
_MOST_STEPS = 12
_STEP_SHARES = 0.25 ** np.arange(5)[:, None]


def _compass(count: int) -> Floats:
    angles = (np.arange(count) + 0.5) * 2 * np.pi / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


_DIRECTIONS, _HASTY_DIRECTIONS = _compass(192), _compass(64)


@dataclass(frozen=True, eq=False)
class Relief:
    """Terraces from the lowest up. The first is the whole view, at the height of its lowest corner."""

    box: Box
    levels: list[float]
    rings: list[Floats]  # convex, anticlockwise
    top: Floats  # the highest place in view
    height: float  # there
    peaked: bool  # the slope is 0 there
    rim: list[tuple[Floats, Floats]]  # the places and heights along each side, from one corner of SQUARE to the next
    hasty: bool

    def inside(self, theta: Floats) -> Floats:
        """Pairs of θⱼ, in the view's own units."""
        low, high = np.array(self.box).T
        return np.asarray((theta - low) / (high - low))

    @np.errstate(all="ignore")
    def drape(self, places: Floats) -> Floats:
        """The heights of the hill that joins each ring to the next."""
        heights, climbing = np.full(len(places), self.levels[0]), np.arange(len(places))
        for (low, high), (foot, slopes) in zip(pairwise([*self.levels, self.height]), self._facets, strict=True):
            share = (foot - places[climbing] @ slopes).min(axis=1, initial=1.0).clip(0, 1)
            heights[climbing] += share * (high - low)
            climbing = climbing[share == 1]
            if not len(climbing):
                break
        return heights

    @lazy
    def _facets(self) -> list[tuple[Floats, Floats]]:
        """Between each ring and the next, the planes `foot − place · slopes`, which are 0 on one and 1 on the other."""
        rings = [*self.rings, self.top[None]]
        outward = [(np.concatenate([ring[1:], ring[:1]]) - ring)[:, ::-1] * (1, -1) for ring in rings]
        facets = []
        for both, ways in zip(pairwise(rings), pairwise(outward), strict=True):
            normals = np.concatenate(ways).T
            outer, inner = ((ring @ normals).max(axis=0) for ring in both)
            sloping = outer - inner > 1e-9 * np.abs(normals).sum(axis=0)
            width = (outer - inner)[sloping]
            facets.append((outer[sloping] / width, normals[:, sloping] / width))
        return facets


def hull(points: Floats, hasty: bool = False) -> Floats:
    """The outermost point in each of many directions, which are spread evenly around the points' own shape."""
    directions = _HASTY_DIRECTIONS if hasty else _DIRECTIONS
    centred = points - points.sum(axis=0) / len(points)
    (xx, xy), (_, yy) = (centred.T @ centred).tolist()
    # A shear and two stretches make the cloud round.
    shear = xy / xx if xx else 0.0
    rest = max(yy - shear * xy, 1e-24 * (xx + yy))
    across, up = (spread**-0.5 if spread > 1e-200 else 1.0 for spread in (xx, rest))
    outermost = (directions @ np.array([[across, 0.0], [-shear * up, up]]) @ centred.T).argmax(axis=1)
    corners = outermost[outermost != np.concatenate([outermost[-1:], outermost[:-1]])]
    return np.asarray(points[corners if len(corners) else outermost[:1]])


@cache
def _net(columns: int, rows: int, ray_count: int) -> tuple[Floats, Ints, Ints]:
    """The grid's places, and the two ends of each edge: of the grid, then of the rays that follow it."""
    across, up = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    grid = np.arange(across.size).reshape(across.shape)
    rays = grid.size + np.arange(ray_count * _STOPS).reshape(ray_count, _STOPS)
    starts = np.concatenate([lines[:, :-1].ravel() for lines in (grid, grid.T, rays)])
    ends = np.concatenate([lines[:, 1:].ravel() for lines in (grid, grid.T, rays)])
    return np.column_stack([across.ravel(), up.ravel()]), starts, ends


@np.errstate(all="ignore")
def survey(surface: Slice, box: Box, hasty: bool = False) -> Relief:
    """A hasty survey, for a slice that is on the move, has a coarser grid and does not seek the exact top."""
    low, high = np.array(box).T
    columns, rows = _HASTY_GRID if hasty else (_COLUMNS, _ROWS)
    grid, starts, ends = _net(columns, rows, 0 if hasty else _RAYS)
    on_grid = surface.heights(low + grid * (high - low))
    places, heights, top, height, peaked = grid, on_grid, grid[on_grid.argmax()], float(on_grid.max()), False
    if not hasty:
        top, height, curvature, peaked = _climb(surface, low, high - low, top, height)
        rays = _rays(top, curvature)
        places = np.vstack([grid, rays])
        heights = np.concatenate([on_grid, surface.heights(low + rays * (high - low))])
    if heights.max() > height + 1e-9 * abs(height):
        top, height, peaked = places[heights.argmax()], float(heights.max()), False

    table = np.arange(len(grid)).reshape(rows, columns)
    sides = [table[0], table[:, -1], table[-1, ::-1], table[::-1, 0]]
    corners = heights[[side[0] for side in sides]]
    levels, rings = [float(corners.min())], [SQUARE]
    first, second, origins, spans = heights[starts], heights[ends], places[starts], places[ends] - places[starts]
    for level in _levels(levels[0], height):
        cut = np.flatnonzero((first >= level) != (second >= level))
        if len(cut):
            along = (level - first[cut]) / (second[cut] - first[cut])
            points = np.concatenate([origins[cut] + along[:, None] * spans[cut], SQUARE[corners >= level]])
            rings.append(hull(points, hasty))
            levels.append(level)
    return Relief(box, levels, rings, top, height, peaked, [(grid[side], on_grid[side]) for side in sides], hasty)


def _climb(surface: Slice, low: Floats, span: Floats, top: Floats, height: float) -> tuple[Floats, float, Floats, bool]:
    """Newton's method, kept within the view: the top, its height, the curvature there, and whether it is level."""
    for _ in range(_MOST_STEPS):
        gradient, curvature = surface.slopes(low + top * span)
        gradient, curvature = gradient * span, curvature * span * span[:, None]
        size = float(np.trace(curvature))
        if not 1e-200 < size < np.inf:
            return top, height, np.eye(2), False
        curvature = curvature / size + 1e-12 * np.eye(2)
        step = np.linalg.solve(curvature, gradient / size)
        if not np.isfinite(step).all():
            break
        if np.abs(step).max() < 1e-6:
            return top, height, curvature, True
        tried = (top + _STEP_SHARES * step / max(1.0, np.abs(step).max())).clip(0, 1)
        heights = surface.heights(low + tried * span)
        if not heights.max() > height:
            break
        top, height = tried[heights.argmax()], float(heights.max())
        if top.min() == 0 or top.max() == 1:
            break
    return top, height, curvature, False


def _rays(top: Floats, curvature: Floats) -> Floats:
    """From the top to the edge of the view, crowded along a ridge and near the top."""
    steepness, axes = np.linalg.eigh(curvature)
    ways = _compass(_RAYS) / np.sqrt(np.abs(steepness)) @ axes.T
    reach = np.abs(np.where(ways > 0, 1 - top, top) / np.where(ways == 0, 1e-300, ways)).min(axis=1)
    nearest = np.minimum(reach, np.median(reach))
    shares = np.append(0.0, np.geomspace(0.06, 1, _STOPS - 1))
    lengths = shares * (nearest[:, None] + (reach - nearest)[:, None] * shares**2)
    return np.asarray((top + lengths[:, :, None] * ways[:, None]).reshape(-1, 2).clip(0, 1))


def _levels(lowest: float, highest: float) -> list[float]:
    """Round numbers, closer together toward the top. They seldom change as the slice moves."""
    span = highest - lowest
    if not max(1e-9 * abs(lowest), 1e-200) < span < np.inf:
        return []
    levels = [lowest]
    for power in range(floor(log10(span)), floor(log10(span / _DEPTH)) - 1, -1):
        for rung in _LADDER:
            level = float(f"{round(highest / 10.0**power) - rung}e{power}")
            if rung * 10.0**power >= span / _DEPTH and 0 < highest - level < _CLOSEST * (highest - levels[-1]):
                levels.append(level)
    return levels[1:]
