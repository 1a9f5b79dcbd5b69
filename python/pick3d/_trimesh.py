"""Scenes from trimesh's objects."""

from typing import Any

import numpy as np

from ._native import Geometry, Scene


def from_trimesh(source: Any) -> Scene:
    """Copies a `Trimesh`, a `PointCloud`, a `Path3D`, or a `Scene` of them.

    A hit's `primitive` is the row of `faces` or of a cloud's `vertices`, and its `name` that of the
    scene's node. On a path, its `feature` is the entity.
    """
    import trimesh

    scene = Scene()
    if not isinstance(source, trimesh.Scene):
        scene.insert(_geometry(source))
        return scene
    shared: dict[str, Geometry] = {}
    for node in source.graph.nodes_geometry:
        transform, key = source.graph[node]
        if key not in shared:
            shared[key] = _geometry(source.geometry[key])
        scene.insert(shared[key], transform=transform, name=str(node))
    return scene


def _geometry(source: Any) -> Geometry:
    import trimesh

    if isinstance(source, trimesh.Trimesh):
        return Geometry.triangles(source.vertices, source.faces)
    if isinstance(source, trimesh.PointCloud):
        return Geometry.points(source.vertices)
    if not hasattr(source, "entities"):
        raise TypeError(
            f"expected a trimesh mesh, cloud, path or scene, not {type(source).__name__}"
        )
    ends, entities = [np.empty((0, 2, 3))], []
    for number, entity in enumerate(source.entities):
        points = entity.discrete(source.vertices)
        if len(points) > 1:
            points = np.pad(points, [(0, 0), (0, 3 - points.shape[1])])
            ends.append(np.stack([points[:-1], points[1:]], axis=1))
            entities += [number] * (len(points) - 1)
    return Geometry.segments(np.concatenate(ends), features=entities)
