"""Time the learner and the window beside Weka and scikit-learn. The exit status is 1 if a goal is missed."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.benchmark import learning, window
from tests.benchmark.report import Report

SECTIONS = {
    "categories": learning.categories,
    "numbers": learning.numbers,
    "missing": learning.missing,
    "command": learning.command,
    "scaling": learning.scaling,
    "shapes": learning.shapes,
    "files": learning.files,
    "launch": window.launch,
    "window": window.window,
    "window-samples": window.window_samples,
    "window-shapes": window.window_shapes,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m tests.benchmark", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="CSV", help="more tables to time")
    parser.add_argument("--quick", action="store_true", help="a tenth of the rows; the goals are set for the full size")
    parser.add_argument("--only", action="append", choices=SECTIONS, help="run this section; may be repeated")
    args = parser.parse_args()
    if absent := [path for path in args.files if not path.is_file()]:
        parser.error(f"there is no file {absent[0]}")
    with tempfile.TemporaryDirectory() as folder:
        bench = learning.Bench(Report(), Path(folder), 10_000 if args.quick else 100_000, args.files)
        for name in args.only or SECTIONS:
            SECTIONS[name](bench)
    return int(bench.report.missed > 0 and not args.quick)


if __name__ == "__main__":
    sys.exit(main())
