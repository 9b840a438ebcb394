"""Parts as solids: whether two of them collide, and where their mass is."""

from functools import cache
from itertools import product

import fcl
import numpy as np
import trimesh
from scipy.spatial import ConvexHull

from build_instructions.connectors import connectors
from build_instructions.ldraw import Array, transform, triangles
from build_instructions.mechanism import BASE, Body, Mechanism, unit
from build_instructions.model import Piece, shift
from build_instructions.parts import CABLE_ROOM_LDU, MOTORS, Box

# LDraw parts that fit touch exactly, so each is shrunk by this much.
SKIN_LDU = 0.5
_SQUEEZED_RADIUS_LDU, _COLLAR_RADIUS_LDU = 5.5, 7
_PLUG_HALF_WIDTH_LDU = 15


def _squeeze(vertices: Array, ends: Array) -> None:
    """A pin's lips and ridges give way in a hole. Its collar, which is wider, does not."""
    axis, offsets = unit(ends[1] - ends[0]), vertices - ends[0]
    along = offsets @ axis
    outwards = offsets - np.outer(along, axis)
    radius = np.linalg.norm(outwards, axis=1)
    lips = (along > 0) & (along < (ends[1] - ends[0]) @ axis)
    lips &= (radius > _SQUEEZED_RADIUS_LDU) & (radius < _COLLAR_RADIUS_LDU)
    vertices[lips] -= outwards[lips] * (1 - _SQUEEZED_RADIUS_LDU / radius[lips, None])


@cache
def _shrunk(file: str) -> trimesh.Trimesh:
    corners = triangles(file)
    vertices, faces = np.unique(corners.reshape(-1, 3).round(2), axis=0, return_inverse=True)
    mesh = trimesh.Trimesh(vertices, faces.reshape(-1, 3), process=False)
    mesh.update_faces(mesh.nondegenerate_faces())
    mesh.remove_unreferenced_vertices()
    inner = mesh.vertices - SKIN_LDU * mesh.vertex_normals
    for pin in (c for c in connectors(file) if c.male and not c.cross):
        _squeeze(inner, pin.ends)
    return trimesh.Trimesh(inner, mesh.faces, process=False)


@cache
def _surface(file: str) -> object:
    return trimesh.collision.mesh_to_BVH(_shrunk(file))  # type: ignore[no-untyped-call]


@cache
def outline(file: str) -> Array:
    """The corners of a part's convex hull."""
    points = triangles(file).reshape(-1, 3)
    return np.array(points[ConvexHull(points).vertices])


@cache
def hull_centre(file: str) -> Array:
    """A stand-in for the centre of mass: that of the convex hull, cut into tetrahedra."""
    points = outline(file)
    inside = points.mean(axis=0)
    faces = points[ConvexHull(points).simplices] - inside
    volumes = np.abs(np.linalg.det(faces))
    return np.array(inside + np.average(faces.sum(axis=1) / 4, axis=0, weights=volumes))


def corners(body: Body) -> Array:
    return transform(body.matrix, outline(body.file))


def table_y(mechanism: Mechanism) -> float:
    """The robot stands on the lowest points of what is joined to its brick."""
    return float(max(corners(body)[:, 1].max() for body in mechanism.groups[BASE]))


class Solid:
    """A shape that can be moved from where it was built."""

    def __init__(self, name: str, shape: object, matrix: Array, points: Array) -> None:
        self.name = name
        self._object = fcl.CollisionObject(shape)
        self._matrix = matrix
        self._extent = np.array(list(product(*zip(points.min(0), points.max(0), strict=True))))
        self.move(np.eye(4))

    def move(self, motion: Array) -> None:
        matrix = motion @ self._matrix
        self._object.setTransform(fcl.Transform(matrix[:3, :3], matrix[:3, 3]))
        points = transform(matrix, self._extent)
        self.bounds = np.array([points.min(axis=0), points.max(axis=0)])

    def hits(self, others: "list[Solid]") -> "list[Solid]":
        """Only surfaces are compared, so a part buried whole inside another is missed."""
        bounds = np.array([other.bounds for other in others]).reshape(-1, 2, 3)
        close = ((bounds[:, 0] < self.bounds[1]) & (bounds[:, 1] > self.bounds[0])).all(axis=1)
        nearby = (others[index] for index in np.flatnonzero(close))
        return [other for other in nearby if fcl.collide(self._object, other._object)]


def solid(body: Body) -> Solid:
    return Solid(str(body), _surface(body.file), body.matrix, outline(body.file))


def space(name: str, frame: Array, box: Box) -> Solid:
    """A box in the given frame. Unlike a part it is solid all through."""
    points = np.array(box, dtype=float)
    middle = points.mean(axis=0)
    shape = fcl.Box(*(points[1] - points[0]))
    return Solid(name, shape, frame @ shift(middle), points - middle)


def cable_space(port: str, motor: Piece) -> Solid:
    (x, y, z), half = MOTORS[motor.part].socket, _PLUG_HALF_WIDTH_LDU
    box = (x - half, y - half, z - CABLE_ROOM_LDU), (x + half, y + half, z)
    return space(f"the room for cable {port}", motor.matrix, box)
