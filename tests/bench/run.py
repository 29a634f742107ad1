#!/usr/bin/env python3
"""Time Keyloom beside the peers that are installed, and print the ratios."""

import argparse
import json
import math
import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from commands import COMMANDS

HERE = Path(__file__).resolve().parent
THREE, OPENEXEC, GSTREAMER, COPY = "three.js", "OpenExec", "GStreamer", "memcpy"
OZZ = "ozz"

# What Keyloom's own program times beside a row, as ROW-yardstick.
SMALL, ALONE, LIMIT = "a tenth", "1 thread", "limit"
YARDSTICKS = COPY, SMALL, ALONE, LIMIT

TRAKTOR, TRAKTOR_NS = "quoted", 100e3  # what Traktor's manual gives for 20 tracks
FRAME, FRAME_NS = "60 Hz", 1e9 / 60
SYSTEM_PYTHON = "/usr/bin/python3"
FLOOR_MARGIN = 10
PROCESSORS = sorted(os.sched_getaffinity(0))
USD_LIBRARIES = "execUsd exec esf ef vdf usd sdf ts vt gf plug work trace tf arch python".split()

# Each is a model and two of its clips.
CHARACTERS: dict[str, list[str]] = {
    "crowd": [],
    "fox": ["Fox/Fox.glb", "Walk", "Run"],
    "mannequiny": ["Mannequiny/Mannequiny.glb", "run", "idle"],
    "robot": ["RobotExpressive/RobotExpressive.glb", "Walking", "Running"],
}


@dataclass(frozen=True)
class Row:
    name: str
    workload: str
    peer: str  # empty for a time that is only reported
    unit: str
    first: float = 0
    goal: float = 0
    known_sum: float | None = None
    floor: str = ""  # the goal is also to be within FLOOR_MARGIN of this row
    tolerance: float = 1e-5  # of the peer's sum; three.js keeps its keys in single precision


ROWS = [
    Row("cubic-forward", "cubic", THREE, "curve", 4, 8, -20.36095),
    Row("cubic-scrubbing", "cubic", THREE, "curve", 1, 2, -20.36095),
    Row("cubic-backward", "cubic", THREE, "curve", 2, 2, -20.36095),
    Row("weighted-forward", "weighted", THREE, "curve", 2, 4, -17.85032),
    Row("weighted-scrubbing", "weighted", THREE, "curve", 1, 2, -17.85032),
    Row("linear-forward", "linear", THREE, "curve", 2, 3, -15.27581),
    Row("linear-scrubbing", "linear", THREE, "curve", 1, 2, -15.27581),
    *(
        Row(f"{kind}-{way}", kind, THREE, "curve", 1, 2)
        for kind in ("vec3", "quat")
        for way in ("forward", "scrubbing")
    ),
    Row("rig-frame", "rig", OPENEXEC, "frame", 30, 100, -3591.498),
    Row("rig-hold", "hold", OPENEXEC, "frame", 30, 100, -3604.073),
    Row("rig-edit-key", "edit", OPENEXEC, "edit", 4, 10),
    Row("rig-insert-leaf", "edit", OPENEXEC, "edit", 10, 30),
    Row("rig-insert-frame", "edit", OPENEXEC, "edit", 30, 100),
    Row("skeletons", "skeletons", COPY, "joint", 1 / 15, 1 / 15),
    # ozz quantises its keys, and does not slerp.
    *(
        Row(f"{name}-{way}-{n}", name, OZZ, "joint", first, goal, None if model else 39.8706, tolerance=5e-3)
        for name, model in CHARACTERS.items()
        for way, first, goal in [
            ("forward", 1 if model else 2, 2 if model else 5),
            ("random", 1 if model else 3, 2 if model else 8),
        ]
        for n in (1, 1000)
    ),
    *(
        Row(f"{name}-clip-memory", name, OZZ, "clip", 0, 0 if model else 1 / 1.5)
        for name, model in CHARACTERS.items()
    ),
    Row("load", "load", OPENEXEC, "scene", 0.5, 1.5, -20.36095),
    Row("load-memory", "load", OPENEXEC, "scene", 0, 2),
    Row("node-memory", "growth", LIMIT, "node", 0, 1),
    Row("growth-memory", "growth", SMALL, "node", 0, 10 / 11),
    *(Row(f"growth-{item}s", "growth", SMALL, item, 0, 10 / 15) for item in ("node", "key", "edit")),
    Row("threads-crowd", "threads", ALONE, "frame", 0, 1.7),
    Row("threads-bake", "threads", ALONE, "bake", 0, 1.7),
    Row("threads-graph", "threads", ALONE, "frame", 0, 1),
    Row("actions", "actions", THREE, "action", 5, 5),
    Row("action-start", "actions", "", "action"),
    Row("controllers", "controllers", "", "hero"),
    Row("binding", "binding", GSTREAMER, "object", 1.5, 2, floor="setter-gstobject"),
    *(
        Row(f"key-{edit}-{size}", "keys", FRAME, "edit", 100, 100)
        for edit in ("set", "move", "undo")
        for size in ("100", "100k")
    ),
    Row("key-move-selection", "keys", FRAME, "edit", 1, 1),
    *(
        Row(f"redraw-{gesture}", "redraw", FRAME, "frame", 1, 1, frames)
        for gesture, frames in [("scrub", 240), ("key", 120), ("column", 120), ("curve", 120)]
    ),
    Row("surface-frame", "surface", FRAME, "frame", 1, 1),
    *(Row(name, "theater", TRAKTOR, "frame", 1, 50) for name in ("theater-act", "theater-act-imported")),
    Row("surface-index", "surface", "", "mesh"),
    Row("setter-gstobject", "binding", "", "object"),
    Row("setter-gobject", "binding", "", "object"),
    Row("setter-with-handler", "binding", "", "object"),
    Row("crowd-layers", "crowd", "", "joint"),
    *(Row(f"{name}-edited-clip-memory", name, "", "clip") for name in CHARACTERS),
    *(Row(f"graph-{name}", "graph", "", "node") for name in "irregular small chain formulas".split()),
    *(
        Row(f"track-{name}", "track", "", "track")
        for name in "float vec3 quat color oklab long driven connected shown-linear shown-popping".split()
    ),
    *(Row(f"command-{name}", "command", "", "run") for name in COMMANDS),
    Row("python-add-key", "python", "", "key"),
    Row("python-read", "python", "", "frame"),
    Row("python-node", "python", "", "frame"),
    Row("python-sample", "python", "", "sample"),
]


@dataclass(frozen=True)
class Timing:
    ns: float
    sum: float


@dataclass(frozen=True)
class Result:
    row: Row
    keyloom: Timing
    peer: Timing | None
    floor: Timing | None

    @property
    def ratio(self) -> float | None:
        return self.peer.ns / self.keyloom.ns if self.peer else None

    @property
    def sums_agree(self) -> bool:
        others = [(self.row.known_sum, 1e-5), (self.peer.sum if self.peer else None, self.row.tolerance)]
        return all(
            other is None or math.isclose(self.keyloom.sum, other, rel_tol=tolerance, abs_tol=2e-4)
            for other, tolerance in others
        )

    def meets(self, level: str) -> bool:
        if level == "goal" and self.floor and self.keyloom.ns > self.floor.ns + FLOOR_MARGIN:
            return False
        target = self.row.goal if level == "goal" else self.row.first
        return self.sums_agree and (self.ratio or 0) >= target


def find_three(peers: Path) -> list[str] | None:
    if not shutil.which("node") or not (peers / "three/node_modules/three").is_dir():
        return None
    return ["node", "--single-threaded", str(HERE / "peers/three.mjs"), str(peers / "three")]


def build_driver(program: Path, source: Path, prefix: Path, flags: list[str]) -> str:
    """Compiles our program for a peer that is installed in `prefix`."""
    sources = [source, *HERE.glob("*.h")]
    if not program.exists() or any(path.stat().st_mtime > program.stat().st_mtime for path in sources):
        print(f"Building {program.name}", file=sys.stderr)
        subprocess.run(
            ["c++", "-std=c++17", "-O3", "-DNDEBUG", "-w", f"-I{prefix}/include", str(source)]
            + ["-o", str(program), f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", *flags],
            check=True,
        )
    return str(program)


def find_openexec(peers: Path, build: Path) -> list[str] | None:
    prefix, folder = peers / "openusd", HERE / "peers/openexec"
    if not shutil.which("c++") or not (prefix / "include/pxr/exec").is_dir():
        return None
    python = next((prefix / "include").glob("python3*"))
    flags = [f"-I{python}", *(f"-lusd_{name}" for name in USD_LIBRARIES), "-ltbb", f"-l{python.name}"]
    return [build_driver(build / "openexec-rig", folder / "rig.cc", prefix, flags), str(folder)]


def find_ozz(peers: Path, build: Path) -> list[str] | None:
    if not shutil.which("c++") or not (peers / "ozz/include/ozz").is_dir():
        return None
    flags = ["-lozz_animation_offline", "-lozz_animation", "-lozz_base"]
    return [build_driver(build / "ozz-crowd", HERE / "peers/ozz.cc", peers / "ozz", flags)]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def keep_best(command: list[str], best: dict[str, Timing]) -> None:
    for line in output_of(command).splitlines():
        entry = json.loads(line)
        if entry["row"] not in best or entry["ns"] < best[entry["row"]].ns:
            best[entry["row"]] = Timing(entry["ns"], entry["sum"])


def find_programs(bench: Path) -> dict[str, list[str] | None]:
    """Keyloom's side of the workloads that need more than the benchmark's own program."""
    binding, library = bench.with_name("keyloom-binding"), bench.parents[2] / "src"
    script = [f"GI_TYPELIB_PATH={library}", f"LD_LIBRARY_PATH={library}", SYSTEM_PYTHON]
    has_gi = subprocess.run(["env", SYSTEM_PYTHON, "-c", "import gi"], capture_output=True).returncode == 0
    return {
        "controllers": [str(bench), str(HERE.parents[1] / "data/hero.yaml")],
        "command": [sys.executable, str(HERE / "commands.py"), str(bench), str(library / "keyloom")],
        "binding": [str(binding)] if binding.exists() else None,
        "redraw": [str(redraw)] if (redraw := bench.with_name("keyloom-redraw")).exists() else None,
        "python": ["env", *script, str(HERE / "python_calls.py")] if has_gi else None,
    }


def find_character(name: str, bench: Path, models: Path, ozz: list[str] | None) -> list[list[str] | None]:
    """Keyloom's command and ozz's. Keyloom reads the model for both."""
    model = [str(models / part) if i == 0 else part for i, part in enumerate(CHARACTERS[name])]
    if model and not Path(model[0]).exists():
        return [None, None]
    description = bench.with_name(f"{name}.txt")
    description.write_text(output_of([str(bench), "describe", *model]))
    return [[str(bench), "character", *model], ozz and [*ozz, str(description)]]


def with_file(command: list[str] | None, path: Path) -> list[str] | None:
    """Has a program save the curves in its own format, to load them."""
    if command:
        output_of([*command, str(path), "save"])
    return command and [*command, str(path)]


def use_processors(count: int) -> None:
    os.environ["KEYLOOM_THREADS"] = str(count)
    os.sched_setaffinity(0, PROCESSORS[-count:])


def measure(
    rows: list[Row], bench: Path, peers: dict[str, list[str] | None], models: Path, runs: int
) -> list[Result]:
    """The two sides take turns, so that a noisy spell falls on both."""
    programs = find_programs(bench)
    ours: dict[str, Timing] = {}
    theirs: dict[str, Timing] = {}
    for workload in dict.fromkeys(row.workload for row in rows):
        # A row that is only reported has the empty name.
        peer = peers.get(max(row.peer for row in rows if row.workload == workload))
        program = programs.get(workload, [str(bench)])
        if workload in CHARACTERS:
            program, peer = find_character(workload, bench, models, peer)
        if workload == "load":
            program, peer = with_file(program, bench.with_name("curves.yaml")), with_file(
                peer, bench.with_name("curves.usda")
            )
        use_processors(2 if workload == "threads" else 1)
        print(
            f"Timing {workload}" if program else f"Not timing {workload}: see docs/performance.md",
            file=sys.stderr,
        )
        for _ in range(runs):
            for command, best in (program, ours), (peer, theirs):
                if command:
                    keep_best([*command, workload], best)
    timed = [row for row in rows if row.name in ours]
    theirs |= {row.name: ours[f"{row.name}-yardstick"] for row in timed if row.peer in YARDSTICKS}
    fixed = {FRAME: FRAME_NS, TRAKTOR: TRAKTOR_NS}
    theirs |= {row.name: Timing(fixed[row.peer], ours[row.name].sum) for row in timed if row.peer in fixed}
    return [Result(row, ours[row.name], theirs.get(row.name), ours.get(row.floor)) for row in timed]


def spell_amount(row: Row, amount: float) -> str:
    units = ("MB", "kB", "B") if row.name.endswith("-memory") else ("ms", "us", "ns")
    size, unit = next((s, u) for s, u in zip((1e6, 1e3, 1), units) if amount >= s or s == 1)
    return f"{float(f'{amount / size:.3g}'):g} {unit}"


def spell_ratio(ratio: float) -> str:
    if not ratio:
        return "-"
    return f"{float(f'{ratio:.3g}'):g}x" if ratio >= 0.5 else f"1/{1 / ratio:.3g}"


def print_table(results: list[Result]) -> None:
    layout = "{:<31}{:<7}{:>9}  {:<10}{:>9}{:>8}{:>7}{:>7}  {}"
    print(layout.format("workload", "each", "Keyloom", "peer", "time", "ratio", "first", "goal", "reached"))
    for result in results:
        row, peer, ratio = result.row, result.peer, result.ratio
        if not row.peer:
            print(f"{row.name:<31}{row.unit:<7}{spell_amount(row, result.keyloom.ns):>9}")
            continue
        levels = [level for level, target in (("goal", row.goal), ("first", row.first)) if target]
        reached = next((level for level in levels if result.meets(level)), "-")
        print(
            layout.format(
                row.name,
                row.unit,
                spell_amount(row, result.keyloom.ns),
                row.peer,
                spell_amount(row, peer.ns) if peer else "missing",
                spell_ratio(ratio or 0),
                spell_ratio(row.first),
                spell_ratio(row.goal),
                reached if result.sums_agree else "WRONG SUM",
            )
        )


def describe(result: Result) -> dict[str, object]:
    return {
        "workload": result.row.name,
        "each": result.row.unit,
        "ns": result.keyloom.ns,
        "sum": result.keyloom.sum,
        "peer": result.row.peer,
        "peer_ns": result.peer.ns if result.peer else None,
        "peer_sum": result.peer.sum if result.peer else None,
        "sums_agree": result.sums_agree,
        "ratio": result.ratio,
        "first": result.row.first,
        "goal": result.row.goal,
    }


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("prefixes", nargs="*", metavar="ROW", help="time only the rows that start with these")
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 100), metavar="N", help="default: 3")
    parser.add_argument(
        "--require", choices=["first", "goal"], help="fail on a missing peer, a wrong sum or a missed ratio"
    )
    parser.add_argument(
        "--models",
        type=Path,
        default=HERE.parents[2] / "shared/acceptance/gltf",
        metavar="FOLDER",
        help="where the real characters are",
    )
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--peers", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    arguments.rows = [row for row in ROWS if row.name.startswith(tuple(arguments.prefixes or [""]))]
    if not arguments.rows:
        parser.error("no such row; choose from: " + ", ".join(row.name for row in ROWS))
    return arguments


def main() -> int:
    arguments = parse_arguments()
    wanted = {row.peer for row in arguments.rows}
    peers = {}
    if THREE in wanted:
        peers[THREE] = find_three(arguments.peers)
    if OPENEXEC in wanted:
        peers[OPENEXEC] = find_openexec(arguments.peers, arguments.program.parent)
    if OZZ in wanted:
        peers[OZZ] = find_ozz(arguments.peers, arguments.program.parent)
    if GSTREAMER in wanted:
        binding = find_programs(arguments.program)["binding"]
        peers[GSTREAMER] = [*binding, "gstreamer"] if binding else None
    missing = [name for name, command in peers.items() if not command]
    for name in missing:
        print(f"{name} was not found; docs/performance.md says how to install it", file=sys.stderr)

    results = measure(arguments.rows, arguments.program, peers, arguments.models, arguments.runs)
    machine = f"{platform.machine()}, {output_of([str(arguments.program), 'instruction-set']).strip()}"
    if arguments.json:
        rows = [describe(result) for result in results]
        print(json.dumps({"machine": machine, "missing": missing, "rows": rows}, indent=2))
    else:
        print(f"{machine}, best of {arguments.runs} runs")
        print_table(results)

    failed = [
        result.row.name
        for result in results
        if not (result.meets(arguments.require) if arguments.require else result.sums_agree)
    ]
    failed += missing if arguments.require else []
    if failed:
        print("Failed: " + ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
