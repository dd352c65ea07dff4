"""Holds `fogline info` to the answers in a folder's expected.json.

Usage: check_heightmaps.py FOGLINE FOLDER

Each file is read with its hints and without. Where hints are required, the reading without
them must be right and say what it assumed, or be refused with the name of a flag.
"""

import json
import math
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def hint_flags(hints: Json) -> list[str]:
    names = {"sample": "raw-sample", "byte_order": "byte-order", "cell_units": "cell-units"}
    flags = [
        f"--{names.get(key, key)}={value}"
        for key, value in hints.items()
        if key not in ("width", "height")
    ]
    if "width" in hints:
        flags.append(f"--raw-size={hints['width']}x{hints['height']}")
    return flags


def differences(found: Json, expected: Json) -> Iterator[str]:
    def differ(a: float | None, b: float | None) -> bool:
        return a != b if a is None or b is None else abs(a - b) > expected["tolerance"]

    for key in ("width", "height", "unit", "nodata_count"):
        if found[key] != expected[key]:
            yield f"{key} is {found[key]}, not {expected[key]}"
    for key in ("min", "max", "mean"):
        if differ(found[key], expected[key]):
            yield f"{key} is {found[key]}, not {expected[key]}"
    for probe, answer in zip(found["probes"], expected["probes"], strict=True):
        if differ(probe["value"], answer["value"]):
            yield f"probed {probe}, not {answer}"

    cell, answer = found["cell_size_m"], expected["cell_size_m"]
    if cell != answer and not (
        cell
        and answer
        and all(
            math.isclose(cell[k], answer[k], rel_tol=answer["relative_tolerance"]) for k in cell
        )
    ):
        yield f"cell_size_m is {cell}, not {answer}"


def problems(fogline: str, folder: Path, expected: Json, flags: list[str]) -> Iterator[str]:
    probes = [f"--probe={probe['column']},{probe['row']}" for probe in expected["probes"]]
    command = [fogline, "info", str(folder / expected["file"]), "--json", *probes, *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    must_guess = expected["hints_required"] and not flags
    if result.returncode != 0:
        names_a_hint = any(f.split("=")[0] in result.stderr for f in hint_flags(expected["hints"]))
        if not (must_guess and result.returncode == 1 and names_a_hint):
            yield result.stderr.strip()
        return
    found = json.loads(result.stdout)
    yield from differences(found, expected)
    if must_guess and not any("--" in note for note in found["notes"]):
        yield "no note says what was assumed"


def main() -> int:
    fogline, folder = sys.argv[1], Path(sys.argv[2])
    files = json.loads((folder / "expected.json").read_text())["files"]
    failed = set()
    for expected in files:
        for flags in ([], hint_flags(expected["hints"])):
            for problem in problems(fogline, folder, expected, flags):
                print(expected["file"], *flags, ":", problem)
                failed.add(expected["file"])
    print(f"{len(files) - len(failed)} of {len(files)} heightmaps match")
    return 1 if failed or not files else 0


if __name__ == "__main__":
    sys.exit(main())
