"""Tables of measured figures, and the marked blocks of the docs that hold them."""

import argparse
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
END = "<!-- end generated -->"


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def heading(*cells: object) -> str:
    return f"{row(*cells)}\n{'|---' * len(cells)}|"


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--write", action="store_true", help="put the figures into the docs")
    return parser


def replace_block(path: Path, name: str, body: str) -> None:
    start, text = f"<!-- generated: {name} -->", path.read_text("utf-8")
    block = re.search(f"{re.escape(start)}(?:(?!<!-- generated).)*?{END}", text, re.DOTALL)
    if block is None:
        sys.exit(f"{path} has no block from {start} to {END}.")
    text = f"{text[: block.start()]}{start}\n{body}\n{END}{text[block.end() :]}"
    path.write_text(text, "utf-8", newline="\n")


def publish(doc: str, name: str, lines: Iterable[str], write: bool) -> None:
    """Print each line as it is measured. With `write`, put the lines into the doc, under their command."""
    table = []
    for line in lines:
        print(line, flush=True)
        table.append(line)
    if write:
        script = Path(sys.argv[0])
        tool = script.parent.name if script.stem == "__main__" else script.stem
        command = shlex.join(["python", "-m", f"tools.{tool}", *sys.argv[1:]])
        replace_block(DOCS / doc, name, "\n".join([f"From `{command}`:", "", *table, ""]))


def publish_chosen(doc: str, tables: Mapping[str, Callable[[], Iterable[str]]], about: str | None) -> None:
    """Publish the tables that the command line names, or all, each in the block of its name."""
    parser = argument_parser(about)
    parser.add_argument("parts", nargs="*", metavar="PART")
    options = parser.parse_args()
    if set(options.parts) - set(tables):
        parser.error(f"Choose from {', '.join(tables)}, or name none.")
    for name in options.parts or tables:
        publish(doc, name, tables[name](), options.write)
