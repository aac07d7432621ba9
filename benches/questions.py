#!/usr/bin/env python3
"""Times hard questions about ordinary designs, each at two sizes, beside `check` of a plane.

    benches/questions.py target/release/spoils path/to/forge-res/adventure/Shandalar [WORD ...]

Each is a new process. It prints the least CPU time of some runs, the ratio to that of `check`, and
the peak memory. Words pick the designs whose names have one.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass
class Job:
    """A command, with the file that it is about and the files that go with that."""

    command: list[str]
    rewards: list[Json] | Json
    variables: Json = field(default_factory=dict)
    items: list[Json] = field(default_factory=list)


def item(name: str, **keys: Any) -> Json:
    return {"type": "item", "itemName": name, **keys}


def catalogue(size: int) -> list[Json]:
    """Items of which no two have one weight, over a hundred levels."""
    return [{"name": f"Item {n}", "stats": {"drop": 1 + n, "level": 1 + n % 100}} for n in range(size)]


def counter(most: int) -> Json:
    return {"start": 0, "min": 0, "max": most}


def nested_counts(size: int) -> Job:
    wheat = item("Wheat", count=8, addMaxCount=15)
    field_of_wheat = [{"type": "oneOf", "count": 3, "addMaxCount": 7, "entries": [wheat]}]
    return Job(["table"], {f"field {n}": field_of_wheat for n in range(size)})


def first_time_bonuses(command: list[str]) -> Callable[[int], Job]:
    def job(size: int) -> Job:
        bonus = {"type": "gold", "count": 500, "probability": 0.1}
        entries = [{**bonus, "when": {"if": f"not seen{n}"}, "set": {f"seen{n}": 1}} for n in range(size)]
        return Job(command, entries, {f"seen{n}": counter(1) for n in range(size)})

    return job


def unread_variables(size: int) -> Job:
    crown = item("Crown", probability="0.001 * (misses + 1)", set={"misses": 0})
    miss = {"type": "nothing", "set": {"misses": "misses + 1"}}
    variables = {"misses": 0} | {f"other{n}": 0 for n in range(size)}
    return Job(["until", "--get", "Crown"], [{"type": "firstOf", "entries": [crown, miss]}], variables)


def weighted_collection(**keys: Any) -> Callable[[int], Job]:
    entries = [{"type": "item", "weightBy": "drop", **keys}]
    return lambda size: Job(["until", "--collect"], entries, items=catalogue(size))


def rising_level(size: int) -> Job:
    drop = {"type": "item", "weightBy": "drop", "stats": {"level": {"max": "level"}}}
    level_up = {"type": "nothing", "probability": 0.5, "set": {"level": "level + 1"}}
    level = {"start": 1, "min": 1, "max": 100}
    return Job(["odds", "--rolls", "100"], [drop, level_up], {"level": level}, catalogue(size))


def replaced_picks(size: int) -> Job:
    if_owned = {"copies": 1, "entries": [{"type": "gold", "count": 10}]}
    entries = [{"type": "item", "weightBy": "drop", "count": 5, "ifOwned": if_owned}]
    return Job(["odds", "--rolls", "10"], entries, items=catalogue(size))


def rival_pities(size: int) -> Job:
    def prize(n: int) -> Json:
        return item(f"Prize {n}", probability=0.01, pity={"key": f"k{n}", "after": 50 + 10 * (n % 5)})

    entries = [{"type": "firstOf", "entries": [prize(n) for n in range(size)]}]
    return Job(["until", "--get", f"Prize {size - 1}"], entries)


def tables_with_pity(size: int) -> Job:
    def boss(n: int) -> list[Json]:
        trophy = item(f"Trophy {n}", probability=0.01, pity={"key": f"k{n}", "after": 50 + n % 50})
        scraps = {"type": "item", "itemNames": ["Bone", "Hide", "Fang"], "probability": 0.3}
        return [trophy, scraps, {"type": "gold", "count": 10, "addMaxCount": 20}]

    return Job(["report", "-o", "report.html"], {f"boss {n}": boss(n) for n in range(size)})


def gear_with_affixes(*question: str) -> Callable[[int], Job]:
    def job(size: int) -> Job:
        weapons = [{"name": f"Weapon {n}", "tags": ["weapon"], "stats": {"base": n}} for n in range(size)]
        affixes = [{"name": f"Affix {n}", "tags": ["affix"], "stats": {"drop": 1 + n}} for n in range(size)]
        count = "if(owner.rare, uniform(3, 4), owner.magic)"
        affix = {"type": "item", "tags": ["affix"], "weightBy": "drop", "unique": True, "count": count}
        gear = {
            "type": "item",
            "tags": ["weapon"],
            "variants": {"none": 70, "magic": "25 + luck / 4", "rare": "5 + luck / 20"},
            "with": {"damage": "item.base + 1d6"},
            "parts": [{**affix, "with": {"power": [1, "item.drop"]}}],
        }
        return Job(["until", *question], [gear], {"luck": counter(500)}, weapons + affixes)

    return job


DESIGNS: list[tuple[str, int, Callable[[int], Job]]] = [
    ("`table` of tables with nested counts", 210, nested_counts),
    ("`odds` of first-time bonuses", 40, first_time_bonuses(["odds", "--total"])),
    ("`odds --rolls 10` of first-time bonuses", 40, first_time_bonuses(["odds", "--rolls", "10"])),
    ("`check` of first-time bonuses", 1000, first_time_bonuses(["check"])),
    ("`until` beside unread variables", 1000, unread_variables),
    ("`until --collect` of weighted items, each once", 300, weighted_collection(maxOwned=1)),
    ("`until --collect` of weighted items", 3000, weighted_collection()),
    ("`odds --rolls 100` of items under a rising level", 3000, rising_level),
    ("`odds --rolls 10` of items with `ifOwned`", 300, replaced_picks),
    ("`until` on a `firstOf` of pities", 5, rival_pities),
    ("`until` a variant of items with as many affixes", 500, gear_with_affixes("--get", "variant:rare")),
    ("`until` one of as many affixes", 500, gear_with_affixes("--get", "tag:weapon", "--having", "part:Affix 250")),
    ("`report` of tables with pity", 100, tables_with_pity),
    ("`report` of tables with pity", 1000, tables_with_pity),
]


def measure(command: list[str | Path], folder: Path, runs: int) -> tuple[float, float]:
    """Returns the least CPU seconds of so many runs, and the peak megabytes."""
    seconds, megabytes = [], []
    for _ in range(runs):
        with tempfile.TemporaryFile("w+") as errors:
            process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            errors.seek(0)
            # `check` exits with 1 when it has findings.
            if process.returncode not in ((0, 1) if command[1] == "check" else (0,)):
                sys.exit(f"`{command[1]}` exited with {process.returncode}:\n{errors.read()}")
        seconds.append(usage.ru_utime + usage.ru_stime)
        megabytes.append(usage.ru_maxrss * 1024 / 1e6)
    return min(seconds), max(megabytes)


def command_of(job: Job, spoils: Path, folder: Path) -> list[str | Path]:
    """Writes the job's files into `folder`, and returns its whole command."""
    name = "tables.json" if isinstance(job.rewards, dict) else "rewards.json"
    (folder / name).write_text(json.dumps(job.rewards, indent=1))
    (folder / "config.json").write_text(json.dumps({"variables": job.variables}, indent=1))
    command = [spoils, job.command[0], folder / name, *job.command[1:], "--config", folder / "config.json"]
    if job.items:
        (folder / "items.json").write_text(json.dumps(job.items))
        command += ["--items", folder / "items.json"]
    return command


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("spoils", type=Path, help="a release build of the command")
    parser.add_argument("plane", type=Path, help="a plane in the `adventure` of a Forge `res`")
    parser.add_argument("words", nargs="*")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_intermixed_args()
    spoils = args.spoils.resolve()

    check, _ = measure([spoils, "check", "."], args.plane, args.runs)
    print(f"`check` of the plane: {check:.2f} s")
    for name, size, design in DESIGNS:
        if args.words and not any(word in name for word in args.words):
            continue
        for size in (size, 10 * size):
            with tempfile.TemporaryDirectory() as folder:
                command = command_of(design(size), spoils, Path(folder))
                seconds, megabytes = measure(command, Path(folder), args.runs)
            print(f"{name:<50} {size:>6} {seconds:6.2f} s {seconds / check:6.2f}x {megabytes:5.0f} MB", flush=True)


if __name__ == "__main__":
    main()
