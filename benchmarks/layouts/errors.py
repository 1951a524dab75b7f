#!/usr/bin/env python3
"""usage: benchmarks/layouts/errors.py [SET...]

Compares the speed-ups that `layout` estimates with those that an H100 showed. It needs no GPU.
A set is `lessons`, or a program here whose times lie beside it; the default is all of them.
It fails if too many estimates are far off, if one depends on the size of the input, or if a
recommended change was slower.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
COMMAND = os.environ.get("STRUCTLINGS", str(ROOT / "structlings"))
SIZES = (4096, 65536)
NEAR = 1.35
SHARE_NEAR = 0.85
MOST_SWING = 1.1
LEAST_ADVISED = 1.1

# The lesson, its job, the file of the first version, the change, and the second version.
LESSON_PAIRS = (
    ("09-five-floats", "one-field", "lessons/{}/broken.cu", "separate-arrays", "fixed"),
    ("09-five-floats", "all-fields", "lessons/{}/broken.cu", "separate-arrays", "fixed"),
    ("10-padding", "day", "lessons/{}/broken.cu", "align", "aligned"),
    ("14-gather", "gather", "solutions/{}/fixed.cu", "separate-arrays", "broken"),
    ("17-bank-conflicts", "1024-steps", "lessons/{}/broken.cu", "pad", "fixed"),
    ("17-bank-conflicts", "1024-steps", "lessons/{}/broken.cu", "separate-arrays", "array-a-field"),
    ("22-member-order", "update", "lessons/{}/broken.cu", "reorder", "fixed"),
    ("30-staged-load", "frame", "lessons/{}/broken.cu", "align", "aligned"),
    ("30-staged-load", "frame", "tests/wrong-fixes/{}/unpadded.cu", "pad", "fixed"),
    ("43-case-slow-kernel", "image", "lessons/{}/broken.cu", "separate-arrays", "fixed"),
    ("43-case-slow-kernel", "image", "lessons/{}/broken.cu", "pad", "padded-table"),
)


@dataclass
class Result:
    name: str
    measured: float
    estimates: list[float]  # One for each size. It is 1 where `layout` does not advise the change.

    def error(self) -> float:
        """That of the worse estimate. A change that is not advised, and is slower, was judged correctly."""
        ratios = [each / (self.measured if each > 1 else max(self.measured, 1)) for each in self.estimates]
        return max(max(ratio, 1 / ratio) for ratio in ratios)

    def swing(self) -> float:
        """Of an estimate that is too small for advice, only the upper bound is known."""
        shown = [max(each, LEAST_ADVISED) for each in self.estimates]
        return max(shown) / min(shown)

    def misleads(self) -> bool:
        return max(self.estimates) > 1 > self.measured


def build(program: Path, *arguments: str) -> None:
    subprocess.run([COMMAND, "nvcc", "-std=c++17", "-o", str(program), *arguments], check=True)


def estimates(program: Path, job: str, change: str) -> list[float]:
    found = []
    for size in SIZES:
        report = program.with_suffix(".json")
        command = [COMMAND, "launch", "--layout", "--json", str(report), "--", str(program), job, str(size)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        advice = json.loads(report.read_text())["advice"]
        found.append(max((each["speedup"] for each in advice if each["change"] == change), default=1))
    return found


def results_of_program(name: str, folder: Path) -> Iterator[Result]:
    build(folder / name, str(HERE / f"{name}.cu"))
    for row in csv.DictReader((HERE / f"{name}.tsv").read_text().splitlines(), delimiter="\t"):
        measured = float(row["before_ms"]) / float(row["after_ms"])
        yield Result(row["pair"], measured, estimates(folder / name, row["pair"], row["change"]))


def results_of_lessons(folder: Path) -> Iterator[Result]:
    run = json.loads((ROOT / "docs/runs/nvidia-h100-80gb-hbm3.json").read_text())
    times = {
        (lesson["lesson"], job["name"], version["name"]): version["median_ms"]
        for lesson in run["lessons"]
        for job in lesson["jobs"]
        for version in job["versions"]
    }
    for lesson, job, file, change, after in LESSON_PAIRS:
        source = ROOT / file.format(lesson)
        program = folder / f"{lesson}-{source.stem}"
        if not program.exists():
            flags = [f"-I{ROOT}/common", f"-I{ROOT}/lessons/{lesson}", f'-DVERSION="{source}"']
            build(program, *flags, f"-DLESSON={int(lesson[:2])}", str(HERE / "lessons.cu"))
        measured = times[lesson, job, source.stem] / times[lesson, job, after]
        yield Result(f"{lesson} {job} {change}", measured, estimates(program, job, change))


def judge(name: str, results: list[Result]) -> bool:
    for each in results:
        sizes = " ".join(f"{estimate:6.2f}" for estimate in each.estimates)
        print(f"{each.name:48} measured {each.measured:6.2f}  estimated {sizes}  error {each.error():.2f}")
    errors = sorted(each.error() for each in results)
    near = sum(error <= NEAR for error in errors)
    swing = max(each.swing() for each in results)
    misleading = sum(each.misleads() for each in results)
    print(
        f"{name}: {near} of {len(errors)} within {NEAR}x; median error {errors[len(errors) // 2]:.2f}x, "
        f"worst {errors[-1]:.2f}x; {misleading} advised but slower; largest swing {swing:.2f}x\n"
    )
    return near >= SHARE_NEAR * len(errors) and swing <= MOST_SWING and misleading == 0


def main() -> int:
    names = sys.argv[1:] or [*(table.stem for table in sorted(HERE.glob("*.tsv"))), "lessons"]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        passed = [
            judge(name, list(results_of_lessons(folder) if name == "lessons" else results_of_program(name, folder)))
            for name in names
        ]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
