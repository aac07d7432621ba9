#!/usr/bin/env python3
"""Measures the `spoils` binary on inputs past and just below each limit, in 1 GB of address space.

Usage: tests/hardening/limits.py [BINARY [WORD]]
Prints a Markdown table of the cases whose name holds WORD. Exits with 1 if one of them crashes,
hangs or ends in the wrong way, or if a refusal takes over a second of processor time.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

MEMORY_CAP = 1_000_000_000
REFUSAL_SECONDS = 1
HANG_SECONDS = 60
GENERATOR = Path(__file__).with_name("limit_cases.py")


def cap_resources():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, HANG_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def run(command, expected, folder):
    """The processor seconds, the peak resident megabytes, and what went wrong, if anything."""
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        child = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=output, preexec_fn=cap_resources
        )
        _, status, usage = os.wait4(child.pid, 0)
        status, seconds = os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime
        output.seek(0)
        if status != (1 if expected else 0):
            fault = f"status {status}: {output.read(150)!r}"
        elif expected and not any(expected in line for line in output):
            fault = f"no {expected!r} in the output"
        else:
            fault = "too slow" if expected and seconds > REFUSAL_SECONDS else None
    return seconds, usage.ru_maxrss * 1024 / 1e6, fault


def main(binary="target/release/spoils", word=""):
    binary, failed = Path(binary).resolve(), False
    print("| Input | Command | Ends with | Seconds | Peak MB |\n|---|---|---|--:|--:|")
    with tempfile.TemporaryDirectory() as root:
        # In another process, since a child's peak memory starts from its parent's.
        cases = subprocess.check_output([sys.executable, GENERATOR, root, word], text=True)
        for case in cases.splitlines():
            name, folder, expected, command, *arguments = case.split("\t")
            seconds, peak, fault = run([binary, command, *arguments], expected, folder)
            ending = f"**{fault}**" if fault else expected or "success"
            print(f"| {name} | `{command}` | {ending} | {seconds:.2f} | {peak:.0f} |", flush=True)
            failed |= fault is not None
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
