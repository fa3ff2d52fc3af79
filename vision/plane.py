"""The table's plane as a camera sees it. Plain values: importing them loads no picture library."""

from __future__ import annotations

import cmath
import math
import operator
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import cast

# Pixels of a card's height in a plan. An index is then as large as the reader wants it, and no larger.
CARD = 216
LONGEST = 16 * CARD  # of a plan's sides: no table that one camera can read is longer
MOST_CORNERS = 10  # points of which every four are tried for a plane
# Any four points fit one. It is believed if this share of the rest do too, and so many at least.
MOSTLY, WITNESSES = 0.75, 4

Matrix = tuple[float, float, float, float, float, float, float, float, float]


@dataclass(frozen=True)
class Plane:
    """How a leaning or mirrored view becomes the plan: a picture of the table from straight above, at one scale.

    Wherever there is none, the frame is the plan.
    """

    matrix: Matrix  # row by row, the homography from the plan to the frame
    width: int  # of the plan
    height: int

    def __post_init__(self) -> None:
        sized = all(CARD // 4 <= side <= LONGEST for side in (self.width, self.height))
        if not (sized and all(abs(term) < 1e9 for term in self.matrix) and abs(self._determinant) > 1e-9):
            raise ValueError("not a plane")

    @property
    def mirrored(self) -> bool:
        return self._determinant < 0

    @property
    def _determinant(self) -> float:
        a, b, c, d, e, f, g, h, i = self.matrix
        return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)

    def in_frame(self, point: complex) -> complex:
        return _mapped(self.matrix, point)

    def likeness_at(self, point: complex) -> complex:
        """The turn and the scale that come nearest to what the view does to a square at this point of the plan."""
        return self._square_at(point)[0]

    def scale_at(self, point: complex) -> float:
        """Pixels of the frame to one of the plan there, in a mirror too."""
        return max(map(abs, self._square_at(point)))

    def lean_at(self, point: complex) -> float:
        """The degrees from straight above at which this point of the plan is seen, by how flat a square there looks."""
        even, skew = map(abs, self._square_at(point))
        return math.degrees(math.acos(abs(even - skew) / (even + skew)))

    def _square_at(self, point: complex) -> tuple[complex, complex]:
        """What the view does to it, as the sum of a plain likeness and a mirrored one."""
        across, down = (self.in_frame(point + step) - self.in_frame(point) for step in (1, 1j))
        return (across - 1j * down) / 2, (across + 1j * down) / 2

    def in_plan(self, pixel: complex) -> complex:
        return _mapped(_undone(self.matrix), pixel)


def plane_through(pairs: Sequence[tuple[complex, complex]], near: float) -> Plane | None:
    """The one in which most of these points of a plan are within `near` of their pixels, if there is one.

    It serves to carry places, and so is as large as a plan can be.
    """
    middle = sum(point for point, _ in pairs) / max(len(pairs), 1)
    outermost = sorted(pairs, key=lambda pair: -abs(pair[0] - middle))
    planes = []
    for four in combinations(outermost[:: len(pairs) // MOST_CORNERS + 1], 4):
        points, pixels = zip(*four, strict=True)
        matrix = _product(_basis(pixels), _undone(_basis(points)))
        with suppress(ValueError, ZeroDivisionError):  # three are in a line
            depth = _applied(matrix, middle)[2]
            planes.append(Plane(_matrix(term / depth for term in matrix), LONGEST, LONGEST))
    errors = {plane: [min(abs(plane.in_plan(pixel) - point), near) for point, pixel in pairs] for plane in planes}
    best = min(errors, key=lambda plane: sum(errors[plane]), default=None)
    witnesses = sum(error < near for error in errors[best]) - 4 if best else 0
    return best if witnesses >= max(MOSTLY * (len(pairs) - 4), WITNESSES) else None


def carried(point: complex, old: Plane | None, new: Plane | None) -> complex:
    """From one plan of a frame to another."""
    pixel = old.in_frame(point) if old else point
    return new.in_plan(pixel) if new else pixel


def carried_pose(
    centre: complex, size: float, angle: float, old: Plane | None, new: Plane | None
) -> tuple[complex, float, float]:
    """The same for a card's centre, its height and its clockwise turn in degrees."""
    half = cmath.rect(size / 2, math.radians(angle + 90))
    down = carried(centre + half, old, new) - carried(centre - half, old, new)
    return carried(centre, old, new), abs(down), (math.degrees(cmath.phase(down)) - 90) % 360


def _mapped(matrix: Matrix, point: complex) -> complex:
    x, y, depth = _applied(matrix, point)
    return complex(x, y) / (depth or math.ulp(1))


def _applied(matrix: Matrix, point: complex) -> list[float]:
    return [matrix[row] * point.real + matrix[row + 1] * point.imag + matrix[row + 2] for row in (0, 3, 6)]


def _undone(matrix: Matrix) -> Matrix:
    """The inverse, but for a factor, which a homography does without."""
    a, b, c, d, e, f, g, h, i = matrix
    across = e * i - f * h, c * h - b * i, b * f - c * e
    down = f * g - d * i, a * i - c * g, c * d - a * f
    return (*across, *down, d * h - e * g, b * g - a * h, a * e - b * d)


def _basis(points: Sequence[complex]) -> Matrix:
    """The homography that takes the three axes, and the point (1, 1, 1), to these four points."""
    *three, fourth = points
    columns = _matrix([*(point.real for point in three), *(point.imag for point in three), 1, 1, 1])
    return _matrix(map(operator.mul, columns, _applied(_undone(columns), fourth) * 3))


def _product(one: Matrix, other: Matrix) -> Matrix:
    return _matrix(sum(map(operator.mul, one[row : row + 3], other[at::3])) for row in (0, 3, 6) for at in range(3))


def _matrix(terms: Iterable[float]) -> Matrix:
    return cast(Matrix, tuple(terms))
