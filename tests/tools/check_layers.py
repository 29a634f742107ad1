#!/usr/bin/env python3
"""Check that folders include one way, and that the public headers stand on their own."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Each may include itself and those before it, unless RESTRICTED says less.
ORDER = (
    "src/value src/curve src/node src/model src/eval nodes src/graph src/animate src/play src/io src".split()
)
RESTRICTED = {"nodes": ["src/value", "src/curve", "src/node", "nodes"]}

# These include their own headers and <keyloom.h> or <keyloom-plugin.h>, and nothing else of ours.
CLIENTS = ["src/draw", "src/cli", "src/gtk", "src/studio", "plugins", "tests"]
CLIENTS_OF_CLIENTS = {
    "src/cli": ["src/draw"],
    "src/gtk": ["src/draw"],
    "src/studio": ["src/draw", "src/gtk"],
    "tests": ["src/gtk", "src/studio"],
}


def folder_of(path: Path) -> str:
    parts = path.relative_to(ROOT).parts
    return "/".join(parts[:2]) if parts[0] == "src" and len(parts) > 2 else parts[0]


def allowed_for(folder: str) -> list[str]:
    if folder in CLIENTS:
        return [folder, "src", *CLIENTS_OF_CLIENTS.get(folder, [])]
    return RESTRICTED.get(folder) or ORDER[: ORDER.index(folder) + 1]


def find_header(name: str, includer: Path) -> Path | None:
    places = [includer.parent, ROOT / "src", ROOT / "nodes", ROOT / "tests"]
    return next(((place / name).resolve() for place in places if (place / name).is_file()), None)


def faults_in(path: Path) -> list[str]:
    folder = folder_of(path)
    if folder not in ORDER + CLIENTS:
        return [f"{folder} has no place in the order of folders"]
    is_public = path.suffix == ".h" and folder in ORDER and "-private" not in path.name
    faults = []
    for name in re.findall(r'^#include ["<](.+)[">]', path.read_text(encoding="utf-8"), re.MULTILINE):
        header = find_header(name, path)
        if header and folder_of(header) not in allowed_for(folder):
            faults.append(f"{folder} may not include {name}")
        if is_public and "-private" in name:
            faults.append(f"a public header may not include {name}")
    return faults


def main() -> int:
    paths = sorted(
        path for top in ("src", "nodes", "plugins", "tests") for path in (ROOT / top).rglob("*.[ch]")
    )
    faults = [f"{path.relative_to(ROOT)}: {fault}" for path in paths for fault in faults_in(path)]
    print("\n".join(faults) or f"{len(paths)} files include one way")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
