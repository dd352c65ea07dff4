"""Times pydelatin's simplification alone.

Usage: delatin.py HEIGHTS.f32 COLUMNS MAX_ERROR
"""

import sys
import time

import numpy as np
from pydelatin import Delatin


def main() -> None:
    columns, max_error = int(sys.argv[2]), float(sys.argv[3])
    heights = np.fromfile(sys.argv[1], dtype=np.float32)
    start = time.perf_counter()
    mesh = Delatin(heights, width=columns, height=len(heights) // columns, max_error=max_error)
    seconds = time.perf_counter() - start
    print(f"{seconds} seconds, {len(mesh.triangles)} triangles")


if __name__ == "__main__":
    main()
