"""The scene format as a promise: old files keep their meaning, and what is generated from it is current."""

import hashlib
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import jsonschema  # type: ignore[import]
import yaml  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
FROZEN = ROOT / "tests/io/format-1"
SENDS = [f"--send={send}" for send in "0.5:attack 1.5:go 2.5:twitch 3:later 3.6:quit".split()]


def keyloom(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([os.environ["KEYLOOM_COMMAND"], *arguments], capture_output=True, text=True)


def read_lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))


class Frozen(Case):
    def assert_near(self, found: Any, expected: Any, where: str = "") -> None:
        if isinstance(expected, dict):
            self.assertEqual(list(found), list(expected), where)
            for name in expected:
                self.assert_near(found[name], expected[name], f"{where} {name}")
        elif isinstance(expected, list):
            self.assertEqual(len(found), len(expected), where)
            for index, item in enumerate(expected):
                self.assert_near(found[index], item, f"{where} {index}")
        elif isinstance(expected, float) or isinstance(found, float):
            self.assertAlmostEqual(found, expected, delta=1e-5, msg=where)
        else:
            self.assertEqual(found, expected, where)

    def check_meaning(self, scene: Path) -> None:
        for command, options in [
            ("eval", ["--at=-1,0.5,1.25,2.6,5"]),
            ("play", ["--until=4", "--fps=4", *SENDS]),
        ]:
            expected = read_lines((FROZEN / f"{command}.jsonl").read_text())
            ports = next(line["values"] for line in expected if "values" in line)
            run = keyloom(command, scene, *ports, *options, "--format=jsonl")
            self.assertEqual(run.stderr, "")
            self.assert_near(read_lines(run.stdout), expected, command)

    def test_is_never_edited(self) -> None:
        contents = b"".join(path.read_bytes() for path in sorted(FROZEN.iterdir()))
        self.assertEqual(
            hashlib.sha256(contents).hexdigest(),
            "4ceb69c7ff72da983be7e076d190e1ee72d850e857a8fa186d98cabe7fbc980c",
        )

    def test_keeps_its_meaning(self) -> None:
        self.check_meaning(FROZEN / "scene.yaml")

    def test_keeps_its_meaning_when_saved(self) -> None:
        for name in ["figure.gltf", "scene.yaml"]:
            (self.folder / name).write_bytes((FROZEN / name).read_bytes())
        for name in ["saved.yaml", "saved.json"]:
            self.assertEqual(keyloom("convert", self.folder / "scene.yaml", self.folder / name).returncode, 0)
            self.check_meaning(self.folder / name)
        self.assertEqual(
            json.loads((self.folder / "saved.json").read_text())["models"]["plain"], "figure.gltf"
        )
        comments = [
            re.findall(r"^ *# .*", (self.folder / name).read_text(), re.M)
            for name in ["scene.yaml", "saved.yaml"]
        ]
        self.assertEqual(*comments)

    def test_keeps_a_comment_at_every_line(self) -> None:
        text = re.sub(r"note: \|\n.*\n.*\n", "note: short\n", (FROZEN / "scene.yaml").read_text())
        lines = [line for line in text.splitlines() if not re.match(r" *#|$", line)]
        text = "".join(f"# above {i}\n{line} # beside {i}\n" for i, line in enumerate(lines)) + "# last"
        (self.folder / "figure.gltf").write_bytes((FROZEN / "figure.gltf").read_bytes())
        for line_end, encoding in [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")]:
            (self.folder / "a.yaml").write_text(text, encoding, newline=line_end)
            self.assertEqual(keyloom("convert", self.folder / "a.yaml", self.folder / "a.yaml").stderr, "")
            saved = (self.folder / "a.yaml").read_text()
            self.assertEqual(re.findall(r"# (\w+ ?\d*)", saved), re.findall(r"# (\w+ ?\d*)", text))
            for start in re.findall(r"^( +[\w-]+:).*( # beside \d+)$", text, re.M):
                self.assertRegex(saved, "(?m)^%s.*%s$" % start)
            self.check_meaning(self.folder / "a.yaml")

    def test_every_type_and_port_is_still_there(self) -> None:
        run = keyloom("convert", FROZEN / "types.yaml", self.folder / "saved.yaml")
        self.assertRegex(run.stderr, r"^[^\n]*in 'absent', unknown node type[^\n]*\n$")
        self.assertEqual((self.folder / "saved.yaml").read_text(), (FROZEN / "types.yaml").read_text())


class Generated(unittest.TestCase):
    def test_schema(self) -> None:
        shipped = (ROOT / "data/keyloom.schema.json").read_text()
        self.assertTrue(keyloom("schema").stdout == shipped, "run ./dev generate")

    def test_node_types_in_the_manual(self) -> None:
        _, _, pages = (ROOT / "docs/nodes.md").read_text().partition("-->\n")
        self.assertTrue(keyloom("nodes", "--markdown").stdout == pages, "run ./dev generate")


class Schema(Case):
    schema = json.loads((ROOT / "data/keyloom.schema.json").read_text())
    validator = jsonschema.Draft7Validator(schema)

    def test_is_a_schema_whose_references_all_lead_somewhere(self) -> None:
        jsonschema.Draft7Validator.check_schema(self.schema)
        names = set(re.findall(r'"#/definitions/([^"/]+)', json.dumps(self.schema)))
        self.assertEqual(names - set(self.schema["definitions"]), set())

    def test_takes_good_scenes(self) -> None:
        self.assertEqual(keyloom("convert", FROZEN / "figure.gltf", self.folder / "a.yaml").returncode, 0)
        self.assertEqual(
            keyloom("convert", ROOT / "tests/plugins/harbor.xdi", self.folder / "b.yaml").returncode, 0
        )
        for path in [*ROOT.glob("data/*.yaml"), FROZEN / "scene.yaml", *self.folder.iterdir()]:
            with self.subTest(path.name):
                self.validator.validate(yaml.safe_load(path.read_text()))

    def test_takes_every_type_with_its_defaults(self) -> None:
        nodes = yaml.safe_load((FROZEN / "types.yaml").read_text())["nodes"]
        del nodes["absent"]
        for node in nodes.values():
            self.validator.evolve(schema=self.schema["definitions"]["node." + node["type"]]).validate(node)

    def test_refuses_what_keyloom_refuses(self) -> None:
        track = "nodes: {a: {type: track.vec2, %s}}"
        step = "clips: {c: {}}, controllers: {k: {states: {s: {steps: [%s]}}}}"
        for fields in [
            "node: {}",
            "fps: 0",
            "fps: '23,976'",
            "nodes: {a: {}}",
            "nodes: {a: {type: tranform}}",
            "nodes: {a: {type: transform, postion: [0, 0, 0]}}",
            "nodes: {a: {type: transform, position: [0, 0]}}",
            "nodes: {a: {type: transform, position: {form: a.scale}}}",
            "nodes: {a: {type: transform, position: {from: a}}}",
            "nodes: {a: {type: transform, rotation: {axis: [0, 1, 0]}}}",
            "nodes: {a: {type: transform, world: {from: a.local}}}",
            "nodes: {a: {type: time, loop: -1}}",
            "nodes: {a: {type: time, scale: '1,5'}}",
            "nodes: {a: {type: grid, size: [-1, 1]}}",
            "nodes: {a: {type: value.int, value: 1.5}}",
            "nodes: {a: {type: value.color, value: '#ff00'}}",
            "nodes: {a: {type: value.color, value: }}",
            "nodes: {a: {type: choose.float, choice: x, x: [1]}}",
            track % "after: loop",
            track % "interpolator: hsv",
            track % "interpolator: {type: tcb, tenson: 1}",
            track % "keys: [{at: 0}]",
            track % "keys: [{at: soon, value: [0, 0]}]",
            track % "keys: [{at: 0, value: [0, 0, 0]}]",
            track % "keys: [{at: 0, value: [0, 0], in: step}]",
            track % "keys: [{at: 0, value: [0, 0], easing: qaud-in}]",
            track % "columns: {at: [0], value: [1]}",
            track % "columns: {at: [], value: [], colour: []}",
            track % "keys: [], columns: {at: [], value: []}",
            "models: {m: {position: [0, 0, 0]}}",
            "clips: {c: {duration: -1}}",
            "clips: {c: {markers: [hit]}}",
            "nodes: {a: {type: value.float}}, clips: {c: {channels: {a.value: {driver: 1}}}}",
            "controllers: {k: {}}",
            step % "{ply: c}",
            step % "{play: c, repeat: -1}",
            step % "{wait: 1, fade-in: 1}",
            step % "{parallel: [{emit: e, payload: }]}",
        ]:
            with self.subTest(fields):
                text = "{keyloom: 1, %s}" % fields
                (self.folder / "bad.yaml").write_text(text)
                self.assertFalse(self.validator.is_valid(yaml.safe_load(text)))
                self.assertEqual(keyloom("check", self.folder / "bad.yaml").returncode, 1)


if __name__ == "__main__":
    unittest.main()
