"""Times `until` beside two other solvers, on the wait for seven featured items of the cookbook's banner.

    pip install GGanalysis==0.4.2 icepool==2.1.3
    python benches/peers.py

Each must give the mean that spoils does. The time of spoils is its benchmark's, run from here.
"""

import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import GGanalysis
import icepool

COPIES = 7
MEAN = 654.121986
SECONDS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0}


def per_mille(misses: int) -> int:
    return min(1000, 6 + 60 * max(0, misses - 72))


def with_gganalysis() -> float:
    top_item = [0.0] + [per_mille(misses) / 1000 for misses in range(90)]
    return float(GGanalysis.DualPityModel(top_item, [0, 0.5, 1])(COPIES).exp)


def with_icepool() -> float:
    """The wait for one item, added up: the banner starts afresh after each."""

    def pull(misses: int, owed: int, won: int) -> icepool.Die:
        if won:
            return icepool.Die([(misses, owed, won)])
        top = per_mille(misses)
        weights = {(misses + 1, owed, 0): 2 * (1000 - top), (0, 0, 1): top * (1 + owed)}
        weights[0, 1, 0] = top * (1 - owed)
        return icepool.Die({state: weight for state, weight in weights.items() if weight})

    ends = icepool.Die([(0, 0, 0)]).map_and_time(pull, star=True, time_limit=181)
    return float((COPIES @ ends.marginals[1]).mean())


def best_time(solve: Callable[[], float], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.process_time()
        mean = solve()
        times.append(time.process_time() - start)
        if abs(mean - MEAN) > 1e-5:
            raise SystemExit(f"{solve.__name__} gives the mean {mean}, not {MEAN}")
    return min(times)


def time_of_spoils() -> float:
    command = ["cargo", "bench", "--quiet", "--manifest-path", "benches/Cargo.toml", "--", "until"]
    table = subprocess.check_output(command, cwd=Path(__file__).parent.parent, text=True)
    number, unit = re.findall(r"whole curve \| ([\d.]+) (\S+)", table)[0]
    return float(number) * SECONDS[unit]


def main() -> None:
    ours = time_of_spoils()
    print(f"spoils: {ours * 1e3:.2f} ms")
    for name, solve, rounds in [("GGanalysis", with_gganalysis, 200), ("icepool", with_icepool, 1)]:
        theirs = best_time(solve, rounds)
        print(f"{name}: {theirs * 1e3:.2f} ms; spoils takes {ours / theirs:.2g} times that")


if __name__ == "__main__":
    main()
