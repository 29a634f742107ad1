"""Time the keyloom command as a user runs it, from start to exit.

usage: commands.py BENCH KEYLOOM
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERO = str(Path(__file__).resolve().parents[2] / "data/hero.yaml")
SAMPLES = ["irregular.yaml", "--range", "0:5", "--fps", "200"]

# They run in this order, in a folder that starts with an irregular scene of 1,000 nodes.
COMMANDS = {
    "start": ["eval", HERO, "--at", "0"],
    "check": ["check", "irregular.yaml"],
    "save": ["convert", "irregular.yaml", "saved.yaml"],
    "export": ["convert", HERO, "hero.glb"],
    "import": ["check", "hero.glb"],
    **{name: ["eval", *SAMPLES, "--format", name] for name in ("table", "csv", "jsonl", "npy")},
}


def time_run(command: list[str], folder: str) -> int:
    start = time.perf_counter_ns()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter_ns() - start


def main() -> None:
    bench, keyloom = sys.argv[1:3]
    with tempfile.TemporaryDirectory() as folder:
        time_run([bench, "irregular.yaml", "scene"], folder)
        for name, arguments in COMMANDS.items():
            best = min(time_run([keyloom, *arguments], folder) for _ in range(5))
            print(json.dumps({"row": f"command-{name}", "ns": best, "sum": 0}))


if __name__ == "__main__":
    main()
