# SPDX-License-Identifier: MIT-0
"""Scatters this export's pebbles and plants from their densities.

    python3 scatter.py [XMIN ZMIN XMAX ZMAX] > pebbles.csv

The rows are those of props.csv, and have its axes. Import `scatter` to use them in a script.
"""

import csv
import json
import math
import random
import struct
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

COLUMNS = ["kind", "x", "y", "z", "turn", "scale_x", "scale_y", "scale_z", "red", "green", "blue"]
CELL = struct.Struct("<9h")
EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)


def rows_in_cell(cell: Sequence[int], side: float, variants: list[list[float]], chance: random.Random) -> Iterator[list[float]]:
    """Each takes its own square of a lattice within the cell, so that few overlap."""
    x, y, z, slope_x, slope_z, tenths, size, turn, _ = (value / 1000 for value in cell)
    count = int(10 * tenths + chance.random())
    across = math.ceil(math.sqrt(count))
    start = chance.random()
    for number in range(count):
        row, column = divmod(int((number + start) * across * across / count), across)
        east, south = (side * ((step + chance.uniform(0.2, 0.8)) / across - 0.5) for step in (column, row))
        rise, twist, along, up, aside, *colour = chance.choice(variants)
        height = y + slope_x * east + slope_z * south + rise * size
        yield [x + east, height, z + south, turn + twist, along * size, up * size, aside * size, *colour]


def scatter(folder: Path, box: Sequence[float] = EVERYWHERE) -> Iterator[tuple[str, list[float]]]:
    """Yields the kind and the row of each prop in the 16 m squares whose centres lie within a box."""
    cells = (folder / "scatter.bin").read_bytes()
    for name, kind in json.loads((folder / "scatter.json").read_text("utf-8")).items():
        for x, y, z, first, count in kind["groups"]:
            if box[0] <= x < box[2] and box[1] <= z < box[3]:
                chance = random.Random(first)
                for cell in CELL.iter_unpack(cells[first * CELL.size:(first + count) * CELL.size]):
                    for row in rows_in_cell(cell, kind["cell"], kind["variants"], chance):
                        yield name, [row[0] + x, row[1] + y, row[2] + z, *row[3:]]


def main() -> None:
    if len(sys.argv) not in (1, 5):
        sys.exit(__doc__)
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(COLUMNS)
    for name, row in scatter(Path(__file__).parent, [float(word) for word in sys.argv[1:]] or EVERYWHERE):
        table.writerow([name, *(f"{value:.3f}" for value in row)])


if __name__ == "__main__":
    main()
