"""Reads a contender's name from each line, and prints the milliseconds that its turn took.

Each gets the dtypes that it works in, and may use every core. Its distances go to a file.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import open3d
from embreex import mesh_construction, rtcore_scene

import pick3d

FOLDER = Path(sys.argv[1])
POSITIONS = np.fromfile(FOLDER / "positions", np.float32).reshape(-1, 3)
TRIANGLES = np.fromfile(FOLDER / "triangles", np.uint32).reshape(-1, 3)
RAYS = np.fromfile(FOLDER / "rays", np.float32).reshape(-1, 6)
ORIGINS, DIRECTIONS = RAYS[:, :3].copy(), RAYS[:, 3:].copy()

# A turn returns its scene too, so that freeing that is not timed.
Turn = tuple[Any, Any]


def with_pick3d() -> Turn:
    scene = pick3d.Scene()
    scene.insert(pick3d.Geometry.triangles(POSITIONS, TRIANGLES))
    return scene, scene.pick_rays(ORIGINS, DIRECTIONS).distance


def with_embreex() -> Turn:
    scene = rtcore_scene.EmbreeScene()
    mesh_construction.TriangleMesh(scene, POSITIONS, TRIANGLES.view(np.int32))
    hits = scene.run(ORIGINS, DIRECTIONS, output=1)
    return scene, np.where(hits["primID"] < 0, np.inf, hits["tfar"])


def with_open3d() -> Turn:
    scene, tensor = open3d.t.geometry.RaycastingScene(), open3d.core.Tensor.from_numpy
    scene.add_triangles(tensor(POSITIONS), tensor(TRIANGLES))
    return scene, scene.cast_rays(tensor(RAYS))["t_hit"].numpy()


TURNS: dict[str, Callable[[], Turn]] = {
    "pick3d": with_pick3d,
    "embreex": with_embreex,
    "Open3D": with_open3d,
}

for name in map(str.strip, sys.stdin):
    start = time.perf_counter()
    scene, distances = TURNS[name]()
    milliseconds = 1000 * (time.perf_counter() - start)
    distances.astype(np.float32).tofile(FOLDER / name)
    del scene
    print(milliseconds, flush=True)
