#!/usr/bin/env python3
"""Times `spoils lsp` checking again after one edit, beside a cold `spoils check` of the same plane.

    python3 benches/editing.py target/release/spoils PLANE [OPTION...]

An edit changes a digit in the unsaved text of one file, so nothing is written. Its time runs from
sending the text to receiving its findings. Edits and cold checks take turns, so that both meet the
same load on the machine.
"""

import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROUNDS = 9
TARGET = 0.2
# Each file, and the key whose number is edited.
EDITS = [
    ("world/enemies.json", "count"),
    ("world/shops.json", "count"),
    ("world/quests.json", "count"),
    ("world/items.json", "cost"),
    ("config.json", "rewardMaxFactor"),
]


class Server:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.version = 0
        self.send("initialize", {"capabilities": {}}, id=1)
        self.receive()

    def send(self, method: str, params: dict[str, Any], **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        header = self.process.stdout.readline()
        if not header:
            sys.exit("the server has ended")
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(int(header.split(b":")[1])))

    def open(self, file: Path, text: str) -> None:
        document = {"uri": file.as_uri(), "languageId": "json", "text": text}
        self.check("textDocument/didOpen", document)

    def edit(self, file: Path, text: str) -> None:
        self.check("textDocument/didChange", {"uri": file.as_uri()}, contentChanges=[{"text": text}])

    def check(self, method: str, document: dict[str, Any], **more: object) -> None:
        self.version += 1
        self.send(method, {"textDocument": {**document, "version": self.version}, **more})
        while (news := self.receive()["params"]).get("version") != self.version:
            if news.get("type") == 1:
                sys.exit(news["message"])

    def stop(self) -> None:
        self.process.stdin.close()
        self.process.wait()


def seconds(work: Callable[..., object], *args: object) -> float:
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def cold_check(command: list[str]) -> None:
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(run.stderr)


def main(spoils: str, plane: str, *options: str) -> None:
    plane = Path(plane).resolve()
    print("| File edited | Checking again | Cold `check` | Ratio | At most a fifth |")
    print("|---|--:|--:|--:|---|")
    for path, key in EDITS:
        file = next(filter(Path.exists, [plane / path, plane.parent / "common" / path]), None)
        text = file.read_text(encoding="utf-8") if file else ""
        digit = re.search(rf'"{key}"\s*:\s*(\d)', text)
        if not digit:
            continue
        server = Server([spoils, "lsp", *options])
        server.open(file, text)
        edits, colds = [], []
        for step in range(1, ROUNDS + 1):
            edited = f"{text[:digit.start(1)]}{(int(digit[1]) + step - 1) % 9 + 1}{text[digit.end(1):]}"
            edits.append(seconds(server.edit, file, edited))
            colds.append(seconds(cold_check, [spoils, "check", plane, *options]))
        server.stop()
        edit, cold = statistics.median(edits), statistics.median(colds)
        verdict = "met" if edit <= TARGET * cold else "**missed**"
        print(f"| `{path}` | {edit * 1e3:.0f} ms | {cold * 1e3:.0f} ms | {edit / cold:.2f} | {verdict} |")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
