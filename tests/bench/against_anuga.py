"""Times ANUGA and Thalweg's shallow-water solver on the same flow, in CPU time on one core.

Usage: against_anuga.py BENCHMARKS, where BENCHMARKS is the program built from this folder.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIDE_METRES = 512
TARGET_RATIO = 10


def anuga_rate() -> tuple[float, str]:
    """Returns ANUGA's steps of a triangle in a second, with its default scheme, and the names of both."""
    os.environ["OMP_NUM_THREADS"] = "1"  # OpenMP reads this when it is loaded.
    import anuga
    import numpy

    # Four triangles in each square of 2 m make as many cells as shallow_water.cpp has, over the same bed.
    domain = anuga.rectangular_cross_domain(SIDE_METRES // 2, SIDE_METRES // 2, len1=SIDE_METRES, len2=SIDE_METRES)
    domain.set_store(False)
    domain.set_quantity("elevation", lambda x, y: 0.2 * numpy.sin(0.1 * x) * numpy.cos(0.13 * y))
    domain.set_quantity("friction", 0.03)
    domain.set_quantity("stage", 1.0)
    domain.set_quantity("xmomentum", 0.5)
    wall = anuga.Reflective_boundary(domain)
    domain.set_boundary({side: wall for side in ("left", "right", "top", "bottom")})

    # The first stretch warms up. ANUGA counts the steps of each stretch anew.
    marks = [(time.process_time(), domain.number_of_steps) for _ in domain.evolve(yieldstep=3, finaltime=6)]
    (start, _), (end, steps) = marks[-2:]
    return len(domain) * steps / (end - start), f"ANUGA {anuga.__version__} ({domain.get_flow_algorithm()})"


def thalweg_rate(benchmarks: str) -> float:
    """Returns our steps of a cell in a second."""
    case = f"shallowWaterCpu/side:{SIDE_METRES}/wet:100/"
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        subprocess.run([benchmarks, f"--benchmark_filter={case}", f"--benchmark_out={report}"], check=True, capture_output=True)
        return float(json.loads(report.read_text())["benchmarks"][0]["items_per_second"])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    theirs, name = anuga_rate()
    ours = thalweg_rate(sys.argv[1])
    print(f"{name:24}{theirs / 1e6:7.2f} million cell-steps a second")
    print(f"{'Thalweg':24}{ours / 1e6:7.2f} million cell-steps a second")
    print(f"{'Ratio':24}{ours / theirs:7.2f} times  (target: {TARGET_RATIO} or more)")


if __name__ == "__main__":
    main()
