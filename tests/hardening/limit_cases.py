"""Writes the inputs that limits.py measures, and prints a line for each command to run on them."""

import gzip
import io
import json
import random
import sys
import zipfile
from pathlib import Path
from string import ascii_lowercase

MIB = 1 << 20
LIMIT, CYCLE, SYNTAX, SUCCESS = "error[limit]", "error[cycle]", "error[syntax]", ""
GOLD = {"type": "gold"}


def name(number):
    rng = random.Random(number)
    return " ".join("".join(rng.choices(ascii_lowercase, k=rng.randint(5, 10))) for _ in range(2))


def cards():
    """30,000 invented cards with 150 bytes of text on average: about the size of all of Magic."""
    rng = random.Random(1)
    words = """when this creature enters you may draw a card and each opponent loses 2 life target
        player gains flying until end of turn, put counter on it. {T}: sacrifice an artifact"""
    card = lambda n: {
        "name": name(n),
        "colors": "WUBRG"[n % 5],
        "manaValue": n % 8,
        "cardTypes": ["Creature"],
        "text": " ".join(rng.choices(words.split(), k=rng.randint(2, 54))),
        "printings": [{"set": "ONE", "rarity": ["common", "uncommon", "rare"][n % 3]}],
    }
    all_cards = [card(n) for n in range(30_000)]
    return {"format": "spoils-cards", "version": 1, "sets": [{"code": "ONE"}], "cards": all_cards}


def rewards(content, tables=None):
    if tables is None:
        return {"in.json": content}, ["in.json", "--cards", "../cards.json"]
    files, arguments = rewards(content)
    return files | {"tables.json": tables}, arguments + ["--tables", "tables.json"]


def plane(files):
    files = {"world/enemies.json": [], "world/shops.json": [], "config.json": {}} | files
    return {f"plane/{path}": files[path] for path in files}, ["plane", "--cards", "../cards.json"]


def card_source(path, files):
    return {"in.json": GOLD} | files, ["in.json", "--cards", path]


def notation(extension, text):
    return {f"in.{extension}": text}, [f"in.{extension}", "--cards", "../cards.json"]


def sheet(text):
    return card_source("cards.csv", {"cards.csv": text})


def rows(count, stats):
    header = "name" + "".join(f",s{n}" for n in range(stats))
    return sheet(header + "".join(f"\nc{n}" + ",1" * stats for n in range(count)))


def formula(text):
    return rewards(GOLD | {"count": text})


def nested(opening, levels, innermost="{}", closing="}"):
    return opening * (levels - 1) + innermost + closing * (levels - 1)


def listed(element, count):
    return "[" + ",".join([element] * count) + "]"


def table(number):
    return {"type": "table", "table": str(number)}


def doubling(levels, leaf, kind="group"):
    twice = lambda n: {"type": kind, "entries": [table(n)] * 2}
    return rewards(table(levels), {n: twice(n - 1) if n else leaf for n in range(levels + 1)})


def zipped(scripts, size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(scripts):
            archive.writestr(f"{n}.txt", b" " * size)
    files = {"res/cardsfolder/cardsfolder.zip": file.getvalue(), "res/editions/one.txt": ""}
    return card_source("res", files)


def gzipped(start, filler):
    bomb = gzip.compress(start) + gzip.compress(filler * (16 * MIB // len(filler))) * 256
    return card_source("cards.gz", {"cards.gz": bomb})


def templates(count, next_of):
    template = '<template><object template="{}.tx"/></template>'.format
    files = {f"maps/{n}.tx": template(next_of(n)) for n in range(count)}
    return plane(files | {"maps/a.tmx": '<map><object id="1" template="0.tx"/></map>'})


def decks(count, deck):
    enemy = {"name": "Rat", "deck": [f"{n}.json" for n in range(count)]}
    return plane({f"{n}.json": deck(n) for n in range(count)} | {"world/enemies.json": [enemy]})


def from_decks(*numbers):
    return {"mainDeck": [{"sourceDeck": f"{n}.json"} for n in numbers]}


def entities(before=""):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    return plane({"maps/a.tmx": f'<!DOCTYPE map [{before}<!ENTITY e0 "ha">{laughs}]><map a="&e9;"/>'})


def enemies(levels):
    return plane({"world/enemies.json": nested('{"name":"Rat","nextEnemy":', levels)})


def dialogs(levels):
    dialog = nested('{"options":', levels - 1)
    return plane({"world/quests.json": f'{{"name":"Errand","prologue":{dialog}}}'})


def pattern(text):
    return rewards({"cardText": text})


GROUP = '{"type":"group","entries":'
ATTRIBUTES = " ".join(f'a{n:05}=""' for n in range(60_000))
MANY_STATES = "([a-m].{0,30}){1,60}[#%]"
PAST = {
    "a file of 65 MiB": (LIMIT, lambda: rewards(" " * (65 * MIB))),
    "a map of 65 MiB": (LIMIT, lambda: plane({"maps/a.tmx": " " * (65 * MIB)})),
    "entries 257 deep": (LIMIT, lambda: rewards(nested(GROUP, 257))),
    "60 MiB of `[`": (LIMIT, lambda: rewards("[" * (60 * MIB))),
    "a pattern of 10,001 bytes": (LIMIT, lambda: pattern("a" * 10_001)),
    "an amount of 4,000,000,001": (LIMIT, lambda: rewards(GOLD | {"count": 4_000_000_001})),
    "1,000,001 cards from one entry": (LIMIT, lambda: rewards({"count": 1_000_001})),
    "1,000,001 cards from as many entries": (LIMIT, lambda: rewards(listed("{}", 1_000_001))),
    "60 MiB of `{},`": (LIMIT, lambda: rewards(listed("{}", 20 * MIB))),
    "60 MiB of `0,`": (LIMIT, lambda: rewards(listed("0", 30 * MIB))),
    "a zip of one 1 GiB script": (LIMIT, lambda: zipped(1, 1024 * MIB)),
    "a zip of 4,096 scripts of 256 KiB": (LIMIT, lambda: zipped(4096, MIB // 4)),
    "a gzip of 4 GiB of spaces": (LIMIT, lambda: gzipped(b"[", b" ")),
    "a gzip of 4 GiB of records": (LIMIT, lambda: gzipped(b"[", b'{"object":"card"},')),
    "exponential backtracking": (LIMIT, lambda: pattern(r"(.*)*\1(?=#)")),
    "cubic backtracking": (LIMIT, lambda: pattern(r"(.+).+.+\1#")),
    "backtracking over look-aheads": (LIMIT, lambda: pattern(r"((?=.*e.*t.*).)*(?=#)")),
    "a pattern of very many states": (LIMIT, lambda: pattern(MANY_STATES)),
    "the same with look-ahead": (LIMIT, lambda: pattern("(?=.)" + MANY_STATES)),
    "a pattern that compiles to gigabytes": (LIMIT, lambda: pattern("((.{999}){999}){999}")),
    "100 tables that double each other": (LIMIT, lambda: doubling(100, {})),
    "100 such tables that pay nothing": (LIMIT, lambda: doubling(100, {"type": "nothing"})),
    "2 tables that name each other": (CYCLE, lambda: rewards(table(0), {0: table(1), 1: table(0)})),
    "a chain of 1,000 tables": (
        LIMIT, lambda: plane({"world/tables.json": {n: table(n + 1) for n in range(1000)}})),
    "a template that names itself": (CYCLE, lambda: templates(1, lambda n: n)),
    "2 templates that name each other": (CYCLE, lambda: templates(2, lambda n: 1 - n)),
    "a chain of 1,000 templates": (LIMIT, lambda: templates(1000, lambda n: n + 1)),
    "a generated deck that names itself": (CYCLE, lambda: decks(1, from_decks)),
    "50 decks that all name each other": (CYCLE, lambda: decks(50, lambda n: from_decks(*range(50)))),
    "a chain of 1,000 decks": (LIMIT, lambda: decks(1000, lambda n: from_decks(n + 1, n + 1))),
    "a generated deck of 1,000,000 cards": (
        LIMIT, lambda: decks(1, lambda n: {"mainDeck": [{"count": 1_000_000}]})),
    "a deck template of 4,000,000,000 cards": (
        LIMIT, lambda: decks(1, lambda n: {"template": {"count": 4_000_000_000}})),
    "`nextEnemy` 100,000 deep": (LIMIT, lambda: enemies(100_000)),
    "a dialog 100,000 deep": (LIMIT, lambda: dialogs(100_000)),
    "XML 1,000,000 deep": (LIMIT, lambda: plane({"maps/a.tmx": nested("<map>", 10**6, "", "</map>")})),
    "60 MiB of XML elements": (LIMIT, lambda: plane({"maps/a.tmx": f"<map>{'<a/>' * (15 * MIB)}</map>"})),
    "an XML element of 60,000 attributes": (LIMIT, lambda: plane({"maps/a.tmx": f"<map {ATTRIBUTES}/>"})),
    "XML entities that expand to 2 GB": (SYNTAX, entities),
    "the same behind a stray quote": (SYNTAX, lambda: entities("<!ELEMENT '>")),
    "RON 1,000,000 deep": (LIMIT, lambda: notation("ron", "Some(" * 10**6)),
    "RON of 60 MiB of `(),`": (LIMIT, lambda: notation("ron", listed("()", 20 * MIB))),
    "RON of 60 MiB of `0,`": (LIMIT, lambda: notation("ron", listed("0", 30 * MIB))),
    "RON of 1,000,000 open comments": (SYNTAX, lambda: notation("ron", "/*" * 10**6)),
    "TOML 1,000,000 deep": (LIMIT, lambda: notation("toml", "a=" + "[" * 10**6)),
    "TOML with a key of 1,000,000 parts": (LIMIT, lambda: notation("toml", "a." * 10**6 + "a=1")),
    "TOML of 1,000,000 tables": (LIMIT, lambda: notation("toml", "[[entries]]\n" * 10**6)),
    "CSV of 60 MiB of commas": (LIMIT, lambda: sheet("name\n" + "," * (60 * MIB))),
    "CSV of 16,385 columns": (LIMIT, lambda: rows(1, 16_384)),
    "CSV of 500,001 rows": (LIMIT, lambda: rows(500_001, 0)),
    "CSV of 2,000,100 filled cells": (LIMIT, lambda: rows(20_000, 99)),
    "a formula of 1,001 bytes": (LIMIT, lambda: formula("1+" * 500 + "1")),
    "a formula 33 deep": (LIMIT, lambda: formula(nested("(", 34, "1", ")"))),
}

PITY = GOLD | {"probability": 0.1, "pity": {"key": "purse", "after": 5}}
ALL = ["roll", "odds", "check"]
UNKNOWN_SETS = [{"editions": f"X{n}"} for n in range(3000)]
BELOW = {
    "one gold, for the cost of loading the cards": (["roll"], lambda: rewards(GOLD)),
    "a file of 64 MiB": (["check"], lambda: rewards("{}" + " " * (64 * MIB - 2))),
    "entries 256 deep": (ALL, lambda: rewards(nested(GROUP, 256))),
    "a pattern of 10,000 bytes": (["check"], lambda: pattern("|".join(f"a.{n:07}" for n in range(1000)))),
    "an amount of 0 to 4,000,000,000": (
        ALL, lambda: rewards(GOLD | {"count": 0, "addMaxCount": 4_000_000_000})),
    "1,000,000 cards": (ALL, lambda: rewards({"count": 1_000_000})),
    "1,000,000 cards under `maxOwned`": (ALL, lambda: rewards({"count": 1_000_000, "maxOwned": 40})),
    "300 entries of any card": (ALL, lambda: rewards(listed("{}", 300))),
    "90,000 entries of gold": (ALL, lambda: rewards([GOLD] * 90_000)),
    "19 tables that double a card": (ALL, lambda: doubling(19, {})),
    "21 tables that double gold": (ALL, lambda: doubling(21, GOLD | {"addMaxCount": 9})),
    "100 tables that each offer the next twice": (ALL, lambda: doubling(100, PITY, "oneOf")),
    "3,000 uses of a table with 3,000 warnings": (
        ["check"], lambda: rewards([table(0) | {"count": 0}] * 3000, {0: UNKNOWN_SETS})),
    "1,000 misspelt card names": (
        ["check"], lambda: rewards([{"cardName": name(n) + "x"} for n in range(1000)])),
    "a generated deck of 100,000 cards": (
        ["check"], lambda: decks(1, lambda n: {"mainDeck": [{"count": 100_000}]})),
    "`nextEnemy` 256 deep": (["check"], lambda: enemies(256)),
    "a dialog 256 deep": (["check"], lambda: dialogs(256)),
    "RON of 90,000 entries": (["check"], lambda: notation("ron", listed('Gold(count: "1+1")', 90_000))),
    "TOML of 90,000 entries": (["check"], lambda: notation("toml", '[[entries]]\ntype="gold"\n' * 90_000)),
    "CSV of 500,000 rows": (["check"], lambda: rows(500_000, 2)),
    "CSV of 2,000,000 filled cells": (["check"], lambda: rows(19_999, 99)),
    "CSV of 16,384 columns": (["check"], lambda: rows(120, 16_383)),
    "a formula of 999 bytes": (ALL, lambda: formula("1+" * 499 + "1")),
}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, (str, bytes)) else json.dumps(content)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())


def main(root, word):
    write(Path(root, "cards.json"), cards())
    cases = [(name, ["check"], expected, make) for name, (expected, make) in PAST.items()]
    cases += [(name, commands, SUCCESS, make) for name, (commands, make) in BELOW.items()]
    for number, (name, commands, expected, make) in enumerate(cases):
        if word in name:
            folder, (files, arguments) = Path(root, str(number)), make()
            for path, content in files.items():
                write(folder / path, content)
            for command in commands:
                print(name, folder, expected, command, *arguments, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
