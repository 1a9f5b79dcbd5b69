"""What is under the pointer? Exact, fast 3D picking for any renderer.

Pixels count from the top left, and angles are in radians. Matrices are as NumPy writes them, with
the translation in the last column.
"""

from ._native import (
    Area,
    Filter,
    Geometry,
    GlSelect,
    PartRoles,
    Scene,
    View,
    Volume,
    __version__,
    load,
)
from ._pyvista import from_pyvista, view_from_pyvista
from ._trimesh import from_trimesh
from .answers import Circle, Curve, GlRecord, Hit, Hits, SectionOutline, Snap

__all__ = [
    "Area",
    "Circle",
    "Curve",
    "Filter",
    "Geometry",
    "GlRecord",
    "GlSelect",
    "Hit",
    "Hits",
    "PartRoles",
    "Scene",
    "SectionOutline",
    "Snap",
    "View",
    "Volume",
    "__version__",
    "from_pyvista",
    "from_trimesh",
    "load",
    "view_from_pyvista",
]
