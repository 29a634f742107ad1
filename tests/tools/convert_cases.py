#!/usr/bin/env python3
"""Copies acceptance cases, so that they run on their models after `keyloom convert`.

usage: convert_cases.py KEYLOOM FROM TO EXTENSION...

Each model is converted to the first extension, that file to the next, and so on.
"""

import json
import subprocess
import sys
from pathlib import Path


def convert(keyloom: str, model: Path, folder: Path, extensions: list[str]) -> str:
    for extension in extensions:
        converted = folder / (model.stem + extension)
        subprocess.run([keyloom, "convert", model, converted], check=True)
        model = converted
    return model.name


def main(keyloom: str, source: str, target: str, *extensions: str) -> None:
    for path in Path(source).rglob("cases.json"):
        folder = Path(target) / path.parent.relative_to(source)
        folder.mkdir(parents=True)
        cases = json.loads(path.read_text(encoding="utf-8"))
        models = {case["args"][1] for case in cases}
        names = {model: convert(keyloom, path.parent / model, folder, list(extensions)) for model in models}
        for case in cases:
            case["args"][1] = names[case["args"][1]]
        (folder / path.name).write_text(json.dumps(cases), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
