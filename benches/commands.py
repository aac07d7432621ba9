#!/usr/bin/env python3
"""Times `table`, `diff` and `report` beside `check`, each as a new process on one plane.

    benches/commands.py target/release/spoils path/to/forge-res/adventure/Shandalar

It prints medians of CPU time, which other work on the machine disturbs less than the clock's.
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

TARGETS = {"table": 3, "diff": 5, "report": 4}


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    # `check` exits with 1 when it has findings.
    if done.returncode not in ((0, 1) if command[1] == "check" else (0,)):
        sys.exit(f"`{command[1]}` exited with {done.returncode}:\n{done.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("spoils", type=Path, help="a release build of the command")
    parser.add_argument("plane", type=Path, help="a plane in the `adventure` of a Forge `res`")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    plane = args.plane.resolve()

    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(plane.parent, Path(scratch, "adventure")) / plane.name
        commands = {
            "check": [plane],
            "table": [plane],
            "diff": [plane, copy, "--exit-code"],
            "report": [plane, "-o", Path(scratch, "report.html")],
        }
        times = {name: [] for name in commands}
        # In turns, so that a busy spell falls on all alike.
        for _ in range(args.runs):
            for name, arguments in commands.items():
                command = [args.spoils.resolve(), name, *arguments, "--cards", plane.parents[1]]
                times[name].append(cpu_seconds(command))

    check = statistics.median(times["check"])
    print(f"check   {check:.2f} s")
    for name, target in TARGETS.items():
        time = statistics.median(times[name])
        verdict = "met" if time <= target * check else "missed"
        print(f"{name:<7} {time:.2f} s  {time / check:.2f}x  at most {target}x  {verdict}")


if __name__ == "__main__":
    main()
