#!/usr/bin/env python3
"""Measures what building spoils costs, beside a program that has only its usual dependencies.

    benches/builds.py [--checkout DIR] [ROW...]

Every build is clean, and is timed in CPU seconds, which other work on the machine disturbs less
than the clock's. Downloading is not timed. Without rows it measures them all, which takes a while.
"""

import argparse
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

BASELINE = """
serde = { version = "1", features = ["derive"] }
serde_json = "1"
rand = "0.10"
rand_chacha = "0.10"
regex = "1"
thiserror = "2"
"""
EMPTY_PROGRAM = "fn main() {}\n"
# These would change what is built, or let one build reuse another's work.
UNWANTED_SETTINGS = ("CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "RUSTC_WRAPPER", "RUSTFLAGS")


def run(folder: Path, *command: str) -> str:
    environment = {key: value for key, value in os.environ.items() if key not in UNWANTED_SETTINGS}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"`{' '.join(command)}` failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def cpu_seconds(folder: Path, *command: str) -> float:
    run(folder, "cargo", "fetch")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(folder, *command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def crate_count(program: Path) -> int:
    """The crates that a program is built from, without itself."""
    tree = run(program, "cargo", "tree", "--edges", "normal,build", "--prefix", "none")
    return len({tuple(line.split()[:2]) for line in tree.splitlines()}) - 1


def release_bytes(program: Path) -> int:
    run(program, "cargo", "build", "--release")
    return (program / "target/release/program").stat().st_size


@dataclass
class Bench:
    checkout: Path
    scratch: Path

    def readme_block(self, language: str) -> str:
        readme = (self.checkout / "README.md").read_text(encoding="utf-8")
        block = re.search(rf"^```{language}\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)
        if block is None:
            sys.exit(f"the README has no block of {language}")
        return block[1]

    def program(self, dependencies: str, source: str) -> Path:
        """A new crate, with the checkout's versions of the dependencies that they share."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        (folder / "src").mkdir()
        (folder / "src/main.rs").write_text(source, encoding="utf-8")
        (folder / "Cargo.toml").write_text(
            '[package]\nname = "program"\nedition = "2024"\n\n[profile.release]\nstrip = true\n\n'
            f"[dependencies]\n{dependencies}",
            encoding="utf-8",
        )
        shutil.copy(self.checkout / "Cargo.lock", folder)
        return folder

    def first_program(self, *, lean: bool) -> Path:
        features = ", default-features = false" if lean else ""
        dependency = f"spoils = {{ path = '{self.checkout}'{features} }}\n"
        return self.program(dependency, self.readme_block("rust"))

    @cached_property
    def baseline(self) -> float:
        program = self.program(BASELINE, EMPTY_PROGRAM)
        seconds = cpu_seconds(program, "cargo", "build")
        print(f"{'baseline':9} {seconds:.1f} s, {crate_count(program)} crates", flush=True)
        return seconds

    def beside_baseline(self, seconds: float) -> str:
        return f"{seconds:.1f} s, {seconds / self.baseline:.2f}x"

    def build(self, *, lean: bool) -> str:
        program = self.first_program(lean=lean)
        seconds = cpu_seconds(program, "cargo", "build")
        return f"{self.beside_baseline(seconds)}, {crate_count(program)} crates"

    @cached_property
    def clone(self) -> Path:
        unwanted = shutil.ignore_patterns("target", ".git", "node_modules")
        return Path(shutil.copytree(self.checkout, self.scratch / "clone", ignore=unwanted))

    def readme_command(self, position: int) -> float:
        line = self.readme_block("sh").splitlines()[position]
        return cpu_seconds(self.clone, *line.partition("#")[0].split())

    @cached_property
    def first_command(self) -> float:
        return self.readme_command(0)

    def test_command(self) -> float:
        _ = self.first_command  # The tests come after it, and reuse what it has built.
        return self.readme_command(1)

    def added_size(self) -> str:
        empty = release_bytes(self.program("", EMPTY_PROGRAM))
        return f"{(release_bytes(self.first_program(lean=True)) - empty) / 1e6:.2f} MB"


# Each row's measurement and target.
ROWS: dict[str, tuple[Callable[[Bench], str], str]] = {
    "default": (lambda bench: bench.build(lean=False), "1.6x"),
    "lean": (lambda bench: bench.build(lean=True), "1.0x, 26 crates"),
    "example": (lambda bench: bench.beside_baseline(bench.first_command), "2.5x"),
    "tests": (lambda bench: bench.beside_baseline(bench.test_command()), "9x"),
    "size": (Bench.added_size, "1.5 MB"),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--checkout", type=Path, default=Path(__file__).resolve().parent.parent)
    arguments = parser.parse_args()
    if unknown := [row for row in arguments.rows if row not in ROWS]:
        parser.error(f"no row is named `{unknown[0]}`; there are {', '.join(ROWS)}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.checkout.resolve(), Path(scratch))
        for row in arguments.rows or ROWS:
            measure, target = ROWS[row]
            print(f"{row:9} {measure(bench)} (target: {target})", flush=True)


if __name__ == "__main__":
    main()
