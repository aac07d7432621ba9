"""Takes the changelog's upgrade steps in the programs of the release.

usage: upgrade.py FOLDER

FOLDER holds the files of the release. Its examples are edited in place. The programs of its README,
manual and doc comments are gathered in `FOLDER/manual`, where `lib.rs` makes doctests of them.
`steps.toml` has the edits, each under its heading in the changelog.
"""

import re
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
FENCED = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
DOC_COMMENT = re.compile(r"^\s*//[/!] ?(.*)$", re.MULTILINE)


def programs_in(page: Path) -> list[str]:
    """The blocks of Rust in a page of Markdown, or in the doc comments of a source file."""
    text = page.read_text()
    if page.suffix == ".rs":
        text = "\n".join(DOC_COMMENT.findall(text))
    is_rust = re.compile(r"(rust|no_run|rust,\s*no_run|)")
    return [block[0] for block in FENCED.finditer(text) if is_rust.fullmatch(block[1])]


def gather_manual(release: Path) -> None:
    manual = release / "manual"
    manual.mkdir()
    modules = []
    for page in [release / "README.md", *sorted(release.glob("docs/*.md")), *sorted(release.glob("src/**/*.rs"))]:
        if programs := programs_in(page):
            name = re.sub(r"\W", "_", str(page.relative_to(release))).lower()
            (manual / f"{name}.md").write_text("\n\n".join(programs) + "\n")
            modules.append(f'#[doc = include_str!("{name}.md")]\npub mod {name} {{}}\n')
    (manual / "lib.rs").write_text("".join(modules))


def take_steps(files: list[Path]) -> None:
    changelog = (HERE / "../../CHANGELOG.md").read_text()
    texts = {file: file.read_text() for file in files}
    for heading, edits in tomllib.loads((HERE / "steps.toml").read_text()).items():
        if f"**{heading}.**" not in changelog:
            sys.exit(f"the changelog has no step called: {heading}")
        for before, after in edits:
            if not any(before in text for text in texts.values()):
                sys.exit(f"no program of the release has: {before}")
            texts = {file: text.replace(before, after) for file, text in texts.items()}
    for file, text in texts.items():
        file.write_text(text)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    release = Path(sys.argv[1])
    gather_manual(release)
    # The README's program must build as it is, so no step may touch it.
    pages = [page for page in release.glob("manual/*.md") if page.name != "readme_md.md"]
    take_steps([*pages, *release.glob("examples/**/*.rs")])


if __name__ == "__main__":
    main()
