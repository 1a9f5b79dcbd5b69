"""What the queries return. All is in world space."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
SnapKind: TypeAlias = Literal[
    "vertex", "intersection", "midpoint", "centre", "perpendicular", "edge", "face"
]


@dataclass(frozen=True, eq=False)
class Hit:
    """What a pick found."""

    object: int
    name: str | None
    tag: int
    kind: Literal["triangle", "segment", "point", "sphere", "cap"]
    primitive: int | None
    feature: int | None
    position: Floats
    distance: float
    pixel_distance: float
    """The gap on screen to the primitive as drawn."""
    normal: Floats | None
    """Of a surface's front, whichever side was hit."""
    side: Literal["front", "back"] | None
    barycentric: Floats | None
    uv: Floats | None


@dataclass(frozen=True, eq=False)
class Hits:
    """A batch's answers, in its shape. What is absent is -1 or NaN, and a miss is infinitely far."""

    found: NDArray[np.bool_]
    object: Integers
    primitive: Integers
    feature: Integers
    distance: Floats
    position: Floats
    normal: Floats
    barycentric: Floats


@dataclass(frozen=True, eq=False)
class Circle:
    """The circle that a curve lies on."""

    centre: Floats
    axis: Floats
    radius: float


@dataclass(frozen=True, eq=False)
class Curve:
    """A chain of edges that runs from corner to corner, or all the way round."""

    closed: bool
    length: float
    ends: Floats
    circle: Circle | None


@dataclass(frozen=True, eq=False)
class Snap:
    """What a pointer snapped to."""

    kind: SnapKind
    object: int
    tag: int
    primitive: int | None
    feature: int | None
    vertex: int | None
    edge: int | None
    """Edge `3 p + c` runs from corner `c` of primitive `p` to its next corner."""
    position: Floats
    distance: float
    pixel_distance: float
    curve: Curve | None
    """With `curves`, the one that a midpoint, a centre, a perpendicular or an edge belongs to."""


@dataclass(frozen=True, eq=False)
class SectionOutline:
    """One chain of points in which a plane cuts an object."""

    object: int
    points: Floats
    closed: bool
    length: float


class GlRecord(NamedTuple):
    """A hit record, as PyOpenGL's `glRenderMode` gives it. The depths run from 0 to 1."""

    near: float
    far: float
    names: list[int]
