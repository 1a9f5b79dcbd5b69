from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypeAlias, TypedDict, final

from numpy.typing import ArrayLike
from typing_extensions import Self, Unpack

from .answers import Floats, GlRecord, Hit, Hits, Integers, SectionOutline, Snap, SnapKind

__all__ = [
    "Area",
    "Filter",
    "Geometry",
    "GlSelect",
    "PartRoles",
    "Scene",
    "View",
    "Volume",
    "__version__",
    "load",
]
__version__: str

_ClipSpace: TypeAlias = Literal["opengl", "opengl-reversed", "wgpu", "wgpu-reversed"]
_Role: TypeAlias = Literal["target", "blocker", "absent"]
_Parts: TypeAlias = dict[int, Integers]
_Numbers: TypeAlias = ArrayLike | set[int] | frozenset[int]

class _Settings(TypedDict, total=False):
    """`width` is that of segments and points, in pixels, and `layers` a mask for filters. A higher
    `priority` wins at any depth. `cap` makes a closed object solid where it is clipped, and
    `opaque_points` makes points hide. `depth_tolerance` is how far behind a surface its segments
    and points still show.
    """

    transform: ArrayLike
    name: str | None
    tag: int
    layers: int
    priority: int
    width: float
    visible: bool
    cull: Literal["none", "back", "front"]
    clip: ArrayLike | None
    clip_exempt: bool
    cap: bool
    opaque_points: bool
    depth_tolerance: float
    part_roles: PartRoles | None

def load(path: str | PathLike[str]) -> Scene:
    """Reads glTF, OBJ, STL, PLY or LAS. What it leaves out is told as a `UserWarning`."""

@final
class View:
    """A camera and a viewport, at one moment."""

    def __new__(
        cls,
        view_from_world: ArrayLike | None,
        clip_from_view: ArrayLike,
        clip_space: _ClipSpace,
        size: ArrayLike,
        *,
        origin: ArrayLike | None = None,
    ) -> Self:
        """With no `view_from_world`, `clip_from_view` is the product of both."""

    @staticmethod
    def look_at(
        eye: ArrayLike,
        target: ArrayLike,
        size: ArrayLike,
        *,
        up: ArrayLike | None = None,
        fov: float = ...,
        ortho: float | None = None,
    ) -> View:
        """By default y is up, and `fov`, the vertical angle in radians, is pi / 4.

        Its near plane is at 1/10,000 of the distance to the target, and it has no far plane. With
        `ortho`, a height in the world, it is orthographic, and sees from the eye to 10,000 times
        that distance. Its clip space is "wgpu-reversed", in which what is nearer has more depth.
        """

    def clip_from_world(self) -> Floats:
        """The matrix to draw with."""

    def project(self, positions: ArrayLike) -> Floats:
        """The pixel and the depth of each position, or NaN. Depths are those of the clip space."""

    def rays(self, pixels: ArrayLike) -> tuple[Floats, Floats]:
        """The origin and the unit direction of the ray through each pixel, or NaN."""

    def rectangle(self, corner: ArrayLike, opposite: ArrayLike) -> Area: ...
    def circle(self, centre: ArrayLike, radius: float) -> Area: ...
    def lasso(self, outline: ArrayLike) -> Area: ...

@final
class Area:
    """A part of the screen, made by a `View`."""

@final
class Volume:
    """A part of the world. Objects are surfaces: a sphere inside a closed one touches nothing."""

    @staticmethod
    def sphere(centre: ArrayLike, radius: float) -> Volume: ...
    @staticmethod
    def box(
        corner: ArrayLike, opposite: ArrayLike, transform: ArrayLike | None = None
    ) -> Volume: ...

@final
class Geometry:
    """Primitives in object space, which many objects can share. The arrays are copied.

    `features` has a number for each primitive, such as its CAD face or its class, or -1.
    """

    @staticmethod
    def triangles(
        positions: ArrayLike,
        indices: ArrayLike | None = None,
        *,
        features: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
    ) -> Geometry: ...
    @staticmethod
    def segments(
        positions: ArrayLike, indices: ArrayLike | None = None, *, features: ArrayLike | None = None
    ) -> Geometry: ...
    @staticmethod
    def points(positions: ArrayLike, *, features: ArrayLike | None = None) -> Geometry: ...
    @staticmethod
    def spheres(
        centres: ArrayLike, radii: ArrayLike, *, features: ArrayLike | None = None
    ) -> Geometry: ...
    def with_features(self, features: ArrayLike) -> Geometry:
        """The same with other features. It shares the arrays and the index."""

    def with_face_angle(self, angle: float = ...) -> Geometry:
        """Makes a feature of each smooth face. By default, faces end at creases over 30 degrees."""

    @property
    def positions(self) -> Floats:
        """A copy, in object space."""

    @property
    def indices(self) -> Integers:
        """A copy, with a row of vertices for each primitive."""

    @property
    def features(self) -> Integers | None:
        """A copy. For a LAS file, the classes."""

    def edge_vertices(self, edge: int) -> tuple[int, int] | None: ...
    def __len__(self) -> int: ...

@final
class PartRoles:
    """The roles of features and primitives, by number or by mask. Each method gives a changed copy."""

    def __new__(cls) -> Self: ...
    def with_features(self, features: _Numbers, role: _Role) -> PartRoles: ...
    def with_other_features(self, role: _Role) -> PartRoles: ...
    def with_primitives(self, primitives: _Numbers, role: _Role) -> PartRoles: ...
    def with_vertices(self, vertices: _Numbers, role: _Role) -> PartRoles:
        """Gives the role to the primitives at these vertices."""

@final
class Filter:
    """What a query sees.

    `targets` and `blockers` are masks of layers; by default, what does not block is a target.
    `clip` has planes `(a, b, c, d)`, and keeps where `a x + b y + c z + d >= 0` for all, or for any.
    """

    def __new__(
        cls,
        *,
        targets: int | None = None,
        blockers: int = 0,
        clip: ArrayLike | None = None,
        clip_union: bool = False,
        part_roles: PartRoles | None = None,
        two_sided: bool = False,
    ) -> Self: ...

@final
class Scene:
    """A set of objects, numbered from 0. Queries release the GIL, and batches use every core."""

    def __new__(cls) -> Self: ...
    def __len__(self) -> int: ...
    @property
    def objects(self) -> list[int]: ...
    @property
    def bounds(self) -> Floats | None:
        """The least and the greatest corner of what is visible."""

    def name(self, object: int) -> str | None: ...
    def geometry(self, object: int) -> Geometry: ...
    def transform(self, object: int) -> Floats:
        """From the object's space to the world. That of a loaded file may hold its map offset."""

    def world_positions(self, object: int) -> Floats:
        """An object's vertices where they are picked, to draw them."""

    def face(self, object: int, primitive: int) -> int | None:
        """The polygon of an OBJ or PLY file that a loaded triangle was cut from."""

    def insert(self, geometry: Geometry, **settings: Unpack[_Settings]) -> int:
        """Returns the object's number, which is never used again."""

    def update(
        self, object: int, *, geometry: Geometry | None = None, **settings: Unpack[_Settings]
    ) -> None:
        """Changes the settings that are given."""

    def remove(self, object: int) -> None: ...
    def set_positions(self, object: int, positions: ArrayLike) -> None:
        """Replaces all of an object's vertices."""

    def set_vertices(self, object: int, vertices: ArrayLike, positions: ArrayLike) -> None:
        """Moves only the vertices that are numbered."""

    def build_index(self) -> None:
        """Finishes the index now, which queries would do by themselves."""

    def pick(
        self, view: View, pixel: ArrayLike, *, radius: float = 0.0, filter: Filter | None = None
    ) -> Hit | None:
        """The best hit within `radius` pixels that is not hidden."""

    def pick_all(
        self, view: View, pixel: ArrayLike, *, radius: float = 0.0, filter: Filter | None = None
    ) -> list[Hit]:
        """Every hit in reach, hidden or not, front to back."""

    def pick_pixels(
        self, view: View, pixels: ArrayLike, *, radius: float = 0.0, filter: Filter | None = None
    ) -> Hits:
        """`pick` at each of an array of pixels."""

    def pick_rays(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        near: float = 0.0,
        far: float = ...,
        filter: Filter | None = None,
    ) -> Hits:
        """The first surface along each ray. The arrays broadcast, and directions have any length."""

    def nearest(
        self, positions: ArrayLike, *, within: float = ..., filter: Filter | None = None
    ) -> Hits:
        """The nearest point to each position."""

    def snap(
        self,
        view: View,
        pixel: ArrayLike,
        *,
        radius: float = 10.0,
        kinds: Sequence[SnapKind] | None = None,
        curves: bool = False,
        crease_angle: float | None = None,
        all_edges: bool = False,
        from_: ArrayLike | None = None,
        filter: Filter | None = None,
    ) -> Snap | None:
        """The first kind of place in reach. With `curves`, of the part and not of its triangles.

        A perpendicular is dropped from the position `from_`.
        """

    def select(
        self,
        area: Area,
        *,
        enclosed: bool = False,
        visible: bool = False,
        by_tag: bool = False,
        filter: Filter | None = None,
    ) -> Integers:
        """The objects that touch an area, or are enclosed by it; hidden ones too, unless `visible`."""

    def select_primitives(
        self,
        area: Area,
        *,
        enclosed: bool = False,
        visible: bool = False,
        filter: Filter | None = None,
    ) -> _Parts:
        """The numbers of what it takes of each object. An object with none is left out."""

    def select_vertices(
        self,
        area: Area,
        *,
        enclosed: bool = False,
        visible: bool = False,
        filter: Filter | None = None,
    ) -> _Parts: ...
    def select_features(
        self,
        area: Area,
        *,
        enclosed: bool = False,
        visible: bool = False,
        filter: Filter | None = None,
    ) -> _Parts: ...
    def select_edges(
        self,
        area: Area,
        *,
        enclosed: bool = False,
        visible: bool = False,
        crease_angle: float = ...,
        all_edges: bool = False,
        filter: Filter | None = None,
    ) -> _Parts:
        """Boundaries, and creases over 30 degrees by default; or with `all_edges`, every side."""

    def overlap(
        self, volume: Volume, *, enclosed: bool = False, filter: Filter | None = None
    ) -> Integers:
        """The objects that touch a volume, or are enclosed by it."""

    def overlap_primitives(
        self, volume: Volume, *, enclosed: bool = False, filter: Filter | None = None
    ) -> _Parts: ...
    def overlap_vertices(
        self, volume: Volume, *, enclosed: bool = False, filter: Filter | None = None
    ) -> _Parts: ...
    def overlap_features(
        self, volume: Volume, *, enclosed: bool = False, filter: Filter | None = None
    ) -> _Parts: ...
    def section(self, plane: ArrayLike, *, filter: Filter | None = None) -> list[SectionOutline]:
        """The outlines in which the plane `(a, b, c, d)` cuts each object, the longest first."""

@final
class GlSelect:
    """`GL_SELECT` with no context. Transpose a matrix that comes from `glGetDoublev`."""

    def __new__(cls) -> Self: ...
    def set_pick_region(
        self, x: float, y: float, width: float, height: float, viewport: ArrayLike
    ) -> None:
        """`gluPickMatrix`. As there, y counts from the bottom."""

    def set_projection(self, matrix: ArrayLike) -> None: ...
    def set_model_view(self, matrix: ArrayLike) -> None: ...
    def set_depth_range(self, near: float, far: float) -> None: ...
    def set_cull(self, cull: Literal["none", "back", "front", "both"]) -> None: ...
    def set_clip_plane(self, index: int, plane: ArrayLike | None) -> None: ...
    def init_names(self) -> None: ...
    def push_name(self, name: int) -> None: ...
    def load_name(self, name: int) -> None: ...
    def pop_name(self) -> None: ...
    def draw(self, mode: int, vertices: ArrayLike) -> None:
        """`glBegin(mode)`, a `glVertex` for each row, and `glEnd`."""

    def finish(self) -> list[GlRecord]:
        """`glRenderMode(GL_RENDER)`. It then starts again, as if new."""
