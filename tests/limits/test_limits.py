"""Gives the command hostile and merely large files, under a cap on its memory and its processor time.

Each must get a result or a refusal that names the cause. The sizes are such that work which grows with
their square would pass the cap many times over.
"""

import base64
import json
import os
import resource
import signal
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path
from typing import Any

COMMAND = os.environ["KEYLOOM_COMMAND"]
MOST_BYTES = 1 << 30
MOST_SECONDS = 5
MANY = 40000

RAMP = "{interpolator: linear, keys: [{at: 0, value: 0}, {at: 1, value: 1}]}"
ONE_CLIP = "x: {type: value.float}\nclips:\n  c: {markers: {m: 0.5}, channels: {x.value: %s}}\n" % RAMP


def lines(pattern: str, n: int = MANY) -> str:
    """The pattern for each number, which stands for `#`; `@` stands for the next."""
    return "".join(pattern.replace("#", str(i)).replace("@", str(i + 1)) + "\n" for i in range(n))


def scene(nodes: str) -> str:
    return "keyloom: 1\nnodes:\n  " + nodes.lstrip()


def steps(text: str) -> str:
    return scene(ONE_CLIP + "controllers:\n  k:\n    states:\n      s:\n        steps:\n" + text)


def gltf(**members: Any) -> str:
    return json.dumps({"asset": {"version": "2.0"}, **members})


def animated_gltf(n_channels: int, **members: Any) -> str:
    """Channel i moves node i, with the accessor i as its times and its weights."""
    return gltf(
        nodes=[{"mesh": 0}] * n_channels,
        meshes=[{"primitives": [{"targets": [{}]}]}],
        animations=[
            {
                "samplers": [{"input": i, "output": i} for i in range(n_channels)],
                "channels": [
                    {"sampler": i, "target": {"node": i, "path": "weights"}} for i in range(n_channels)
                ],
            }
        ],
        **members,
    )


def accessors(n: int, count: int) -> list[dict[str, Any]]:
    return [{"bufferView": i, "componentType": 5126, "type": "SCALAR", "count": count} for i in range(n)]


def theater(acts: str, around: str = "%s") -> str:
    return around % f'<item type="traktor.theater.TheaterComponentData"><acts>{acts}</acts></item>'


def act(tracks: Iterable[str]) -> str:
    return f"<item><name>a</name><duration>1</duration><tracks>{''.join(tracks)}</tracks></item>"


def guid(number: int) -> str:
    return "{00000000-0000-0000-0000-%012d}" % number


def track(entity: int, more: str = "") -> str:
    key = "<item><T>0</T><position>1, 2, 3</position><orientation>0, 0, 0</orientation></item>"
    return f"<item><entityId>{guid(entity)}</entityId><path><keys>{key}</keys></path>{more}</item>"


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_command(self, call: str, **limits: int) -> subprocess.CompletedProcess[str]:
        def cap() -> None:
            for name, most in {"AS": MOST_BYTES, "CPU": MOST_SECONDS, "CORE": 0, **limits}.items():
                resource.setrlimit(getattr(resource, "RLIMIT_" + name), (most, most))

        return subprocess.run(
            ["sh", "-c", call.replace("keyloom", f"exec '{COMMAND}'")],
            cwd=self.folder,
            env=os.environ | {"KEYLOOM_THREADS": "1"},
            preexec_fn=cap,
            capture_output=True,
            text=True,
        )

    def check(self, call: str, status: int, pattern: str) -> None:
        run = self.run_command(call)
        self.assertEqual(run.returncode, status, f"{call}: {run.stderr[:500]}")
        self.assertRegex((run.stderr if status else run.stdout)[-2000:], pattern)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def works(self, text: str, name: str = "in.yaml") -> None:
        self.write(name, text)
        self.check(f"keyloom check {name}", 0, "no faults")
        self.check(f"keyloom convert {name} out.yaml", 0, "^$")

    def is_refused(self, text: str, pattern: str, name: str = "in.yaml") -> None:
        self.write(name, text)
        self.check(f"keyloom check {name}", 1, pattern)


class Scenes(Case):
    def test_nesting(self) -> None:
        self.is_refused(scene("a: " + "[" * 1000000), r"in.yaml:3:\d+: .* more than 64 deep")

    def test_aliases_of_lists(self) -> None:
        self.is_refused(scene("a: [&n0 [1],\n" + lines("    &n@ [*n#, *n#],", 60) + "]"), "aliases repeat")

    def test_aliases_of_long_text(self) -> None:
        first = "a: {type: time, note: &long %s}\n" % ("x" * 1000000)
        self.is_refused(scene(first + lines("  n#: {type: time, note: *long}")), "aliases repeat")

    def test_aliases_in_a_script(self) -> None:
        doubling = lines("        - &n@ {sequence: [*n#, *n#]}", 19)
        self.is_refused(steps("        - &n0 {wait: 1}\n" + doubling), "controllers can have at most")

    def test_aliases_of_keys(self) -> None:
        first = "a: &a {type: track.matrix, columns: {at: [%s], value: [&m [%s], %s]}}\n"
        first %= ("0, " * 1000, "0, " * 16, "*m, " * 999)
        self.works(scene(first + lines("  n#: *a", 200)))

    def test_endless_file(self) -> None:
        with open(self.folder / "huge.yaml", "wb") as file:
            file.truncate(1 << 40)
        self.check("keyloom check huge.yaml", 1, "huge.yaml: .*at most 2 GiB")
        self.check("keyloom check /dev/zero", 1, "a device")

    def test_chain_in_either_order(self) -> None:
        chain = (
            lines("  n#: {type: add.float, a: {from: n@.value}, b: 1}") + f"  n{MANY}: {{type: value.float}}"
        )
        self.works(scene(chain))
        self.works(scene("\n".join(reversed(chain.splitlines()))))

    def test_chains_both_ways_through_the_same_nodes(self) -> None:
        ends = "  n0: {type: transform}\n"
        text = "".join(
            f"  n{i}: {{type: transform, scale: {{from: n{i - 1}.scale}}, position: {{from: n{i + 1}.position}}}}\n"
            for i in range(1, MANY)
        )
        self.works(scene(ends + text + f"  n{MANY}: {{type: transform}}"))

    def test_long_cycle(self) -> None:
        chain = lines("  n#: {type: value.float, value: {from: n@.value}}")
        self.is_refused(
            scene(chain + f"  n{MANY}: {{type: value.float, value: {{from: n0.value}}}}"), "cycle"
        )

    def test_wide_node_with_many_readers(self) -> None:
        wide = "t: {type: time}\n  c:\n    type: choose.float\n    choice: p0\n"
        wide += lines("    p#: {from: t.seconds}")
        self.works(scene(wide + lines("  n#: {type: negate.float, a: {from: c.value}}")))

    def test_many_connected_keys(self) -> None:
        keys = lines("    - {at: #, value: {from: t.seconds}}")
        self.works(scene("t: {type: time}\n  a:\n    type: track.float\n    keys:\n" + keys))

    def test_many_breakdowns_and_keys_in_reverse(self) -> None:
        start = "a:\n    type: track.float\n    keys:\n    - {at: 0, value: 0}\n"
        self.works(scene(start + lines("    - {at: -#, value: {between: 0.5}}") + "    - {at: 1, value: 1}"))

    def test_many_unknown_types(self) -> None:
        self.write("in.yaml", scene(lines("  n#: {type: a-type-from-some-plugin-#}")))
        self.check("keyloom convert in.yaml out.yaml", 0, "^$")

    def test_unknown_node_with_many_fields(self) -> None:
        self.write(
            "in.yaml", scene("t: {type: time}\n  a:\n    type: odd\n" + lines("    f#: {from: t.frame}"))
        )
        self.check("keyloom convert in.yaml out.yaml", 0, "^$")

    def test_sampling_in_diamonds(self) -> None:
        level = (
            "  a#: {type: sample-at.float, source: {from: n#.value}, offset: 0.1#}\n"
            "  b#: {type: sample-at.float, source: {from: n#.value}, offset: -0.2#}\n"
            "  n@: {type: add.float, a: {from: a#.value}, b: {from: b#.value}}"
        )
        start = "t: {type: time}\n  n0: {type: negate.float, a: {from: t.seconds}}\n"
        self.works(scene(start + lines(level, 12)))
        self.is_refused(scene(start + lines(level, 60)), "takes more than 1000000 samples")

    def test_many_large_grids(self) -> None:
        grids = lines("  g#: {type: grid, cells-x: 1024, cells-z: 1024, amplitude: #}", 1000)
        self.is_refused(scene("a: {type: time}\n" + grids), "more than 32 million triangles")

    def test_sampling_in_a_row(self) -> None:
        row = "n0: {type: value.float}\n" + lines(
            "  n@: {type: sample-at.float, source: {from: n#.value}}", 300
        )
        self.is_refused(scene(row), "more than 256 nodes in a row")
        self.is_refused(scene(row + lines("  x#: {type: transform}")), "512 MiB")


class Clips(Case):
    def test_many_clips_for_one_port(self) -> None:
        self.works(scene(ONE_CLIP + lines("  c#: {channels: {x.value: %s}}" % RAMP, MANY // 2)))

    def test_many_strips_of_a_wide_clip(self) -> None:
        nodes = lines("  n#: {type: value.float}\n  s#: {type: strip, clip: c, start: #}", 1000)
        self.works(scene(nodes + "clips:\n  c:\n    channels:\n" + lines("      n#.value: " + RAMP, 1000)))

    def test_many_channels_with_times_of_their_own(self) -> None:
        keys = "{interpolator: linear, keys: [{at: #e-6, value: [0, 0]}, {at: 1, value: [1, 1]}]}"
        clips = "clips:\n  c:\n    channels:\n" + lines("      n#.value: " + keys)
        self.works(scene(lines("  n#: {type: value.vec2}") + clips))

    def test_many_readers_of_a_mixed_port(self) -> None:
        self.works(scene(lines("  n#: {type: negate.float, a: {from: x.value}}") + "  " + ONE_CLIP))

    def test_many_markers(self) -> None:
        self.works(scene("x: {type: time}\nclips:\n  c:\n    markers:\n" + lines("      m#: #")))

    def test_many_states(self) -> None:
        states = lines("      s#: {steps: [{play: c}, {wait-marker: m}], next: s0}", MANY // 2)
        self.works(scene(ONE_CLIP + "controllers:\n  k:\n    states:\n" + states))

    def test_many_waits(self) -> None:
        self.works(steps("        - {play: c}\n" + lines("        - {wait-frame: #}", 2 * MANY)))

    def test_many_controllers_of_many_clips(self) -> None:
        clips = lines("  c#: {}", 5000)
        text = scene(ONE_CLIP + clips + "controllers:\n" + lines("  k#: {start: c}", 5000))
        self.is_refused(text, "controllers can have at most")

    def test_mask_with_many_stars(self) -> None:
        name, pattern = "a" * 200, "*a" * 30 + "*b?*"
        text = "%s: {type: value.float}\n  s: {type: strip, clip: c, mask: '%s'}\nclips:\n  c: {channels: {%s.value: %s}}"
        self.write("in.yaml", scene(text % (name, pattern, name, RAMP)))
        self.check(f"keyloom eval in.yaml {name}.value --at 1 --format csv", 0, "\n1,0\n")


class HugeNumbers(Case):
    SIZES = ["1e308", "-1e308", "1e18", "1e-308", "5e-324"]

    def test_times(self) -> None:
        tracks = "".join(
            f"  {way}: {{type: track.float, before: {way}, after: {way}, keys: [{{at: 0, value: 0}}, {{at: 1e-9, value: 1}}]}}\n"
            for way in ["linear", "repeat", "offset", "mirror"]
        )
        self.write("in.yaml", scene(tracks + "  s: {type: shake.vec3}\n  t: {type: time, loop: 1e-9}"))
        run = self.run_command(f"keyloom eval in.yaml --at={','.join(self.SIZES)} --format jsonl")
        rows = [json.loads(line, parse_constant=self.fail) for line in run.stdout.splitlines()]
        self.assertEqual([row["time"] for row in rows], [float(size) for size in self.SIZES])
        self.assertTrue(all(0 <= row["values"]["mirror.value"] <= 1 for row in rows))

    def test_times_that_are_not_finite(self) -> None:
        self.write("in.yaml", scene("t: {type: time}"))
        for call in ["eval in.yaml --at inf", "eval in.yaml --range 0:1e999", "play in.yaml --until nan"]:
            self.check("keyloom " + call, 2, "not a finite")
        self.check("keyloom eval in.yaml --range=-1e308:1e308", 2, "more than 10.12 samples")

    def test_strips(self) -> None:
        for port in ["start", "speed", "repeat", "range-end", "fade-in", "weight"]:
            for size in self.SIZES:
                self.write("in.yaml", scene(f"s: {{type: strip, clip: c, {port}: {size}}}\n  " + ONE_CLIP))
                run = self.run_command("keyloom eval in.yaml x.value --at=0,0.5,1e308,-1e308 --format csv")
                with self.subTest(port=port, size=size):
                    self.assertRegex(
                        run.stderr + run.stdout, r"^in.yaml:3:|^time,x.value\n(\S+,[-+.e\d]+\n){4}$"
                    )

    def test_speeds_and_repeats(self) -> None:
        for repeat in ["0", "4294967295"]:
            for speed in self.SIZES:
                self.write("in.yaml", steps(f"        - {{play: c, repeat: {repeat}, speed: {speed}}}"))
                run = self.run_command("keyloom play in.yaml x.value --until 1 --fps 1 --format csv")
                with self.subTest(repeat=repeat, speed=speed):
                    self.assertRegex(
                        run.stderr or run.stdout, r"no time passes|things happen|\n1,[.e\d-]+\n$"
                    )
        self.is_refused(steps("        - {play: c, repeat: 1e30}"), "must be at most 4294967295")

    def test_script_that_spins(self) -> None:
        self.write("in.yaml", steps("        - {emit: again}\n        next: s"))
        self.check("keyloom play in.yaml --until 1", 1, "no time pass")


class Models(Case):
    def test_many_uses(self) -> None:
        self.write("m.gltf", gltf(nodes=[{}] * 20000))
        self.is_refused("keyloom: 1\nmodels:\n" + lines("  m#: m.gltf", 1000), "at most 1000000 nodes")

    def test_many_small_models(self) -> None:
        self.write("m.gltf", gltf(nodes=[{}]))
        self.works("keyloom: 1\nmodels:\n" + lines("  m#: m.gltf", MANY // 2))

    def test_references(self) -> None:
        (self.folder / "out.glb").symlink_to("/dev/zero")
        os.mkfifo(self.folder / "pipe.glb")
        for file, cause in [
            ("out.glb", "own folder"),
            ("pipe.glb", "an importer"),
            ("in.yaml", "an importer"),
        ]:
            self.is_refused("{keyloom: 1, models: {m: %s}}" % file, cause)


class Gltf(Case):
    def test_nesting(self) -> None:
        self.is_refused("[" * 1000000, "more than 200 deep", "in.gltf")

    def test_deep_hierarchy(self) -> None:
        self.works(gltf(nodes=[{"children": [i + 1]} for i in range(MANY)] + [{}]), "in.gltf")
        self.check("keyloom convert in.gltf out.glb", 0, "^$")

    def test_accessor_of_zeros(self) -> None:
        zeros = [{"componentType": 5126, "type": "SCALAR", "count": 4000000000}]
        self.is_refused(animated_gltf(1, accessors=zeros), "far more numbers", "in.gltf")

    def test_many_keys_from_nothing(self) -> None:
        zeros = [{"componentType": 5126, "type": "SCALAR", "count": 8000000}]
        self.is_refused(animated_gltf(1, accessors=zeros), "far more numbers", "in.gltf")

    def test_one_file_as_many_buffers(self) -> None:
        (self.folder / "b.bin").write_bytes(bytes(1 << 22))
        views = [{"buffer": i, "byteLength": 4} for i in range(1000)]
        buffers = [{"uri": "./" * i + "b.bin", "byteLength": 4} for i in range(1000)]
        self.works(
            animated_gltf(1000, accessors=accessors(1000, 1), bufferViews=views, buffers=buffers), "in.gltf"
        )

    def test_one_compressed_range_as_many_views(self) -> None:
        count = 1 << 20
        data = b"\xa0" + bytes(count // 16 + 32)
        packed = {"buffer": 0, "byteLength": len(data), "byteStride": 4, "count": count, "mode": "ATTRIBUTES"}
        views = [{"buffer": 0, "byteLength": 4, "extensions": {"EXT_meshopt_compression": packed}}] * 1000
        buffers = [{"uri": "data:;base64," + base64.b64encode(data).decode(), "byteLength": len(data)}]
        text = animated_gltf(1000, accessors=accessors(1000, 1), bufferViews=views, buffers=buffers)
        self.is_refused(text, "far more numbers", "in.gltf")

    def test_many_nodes_with_many_morph_targets(self) -> None:
        text = gltf(nodes=[{"mesh": 0}] * MANY, meshes=[{"primitives": [{"targets": [{}] * MANY}]}])
        self.is_refused(text, "far more numbers", "in.gltf")

    def test_many_nodes_with_many_primitives(self) -> None:
        text = gltf(nodes=[{"mesh": 0}] * MANY, meshes=[{"primitives": [{}] * MANY}])
        self.is_refused(text, "far more numbers", "in.gltf")


class Traktor(Case):
    def test_nesting(self) -> None:
        self.is_refused("<a>" * 1000000, "more than 1000 deep", "in.xml")

    def test_many_events(self) -> None:
        events = lines("<item><T>#</T><event><name>e#</name></event></item>")
        self.works(theater(act([track(1, f"<events>{events}</events>")])), "in.xml")

    def test_many_acts_of_one_name(self) -> None:
        self.works(theater(act([track(1)]) * (MANY // 4)), "in.xml")

    def test_many_targets_of_one_entity(self) -> None:
        tracks = (track(1, f"<lookAtEntityId>{guid(i)}</lookAtEntityId>") + track(i) for i in range(2, 5000))
        self.works(theater(act(tracks)), "in.xml")

    def test_wide_entity(self) -> None:
        around = '<item type="EntityData">' + "<x/>" * 200000 + "%s</item>"
        self.works(theater(act([]) * (MANY // 4), around), "in.xml")


class Saving(Case):
    def test_failure_leaves_the_old_file_whole(self) -> None:
        """A cap on the size of files fails a write half-way, as a full disk does, or else kills the writer."""
        self.write("in.yaml", scene(lines("  n#: {type: transform}", 2000)))
        for name in ["out.yaml", "out.json", "out.glb"]:
            for before, status in [("trap '' XFSZ; ", 1), ("", -signal.SIGXFSZ)]:
                self.write(name, "old")
                run = self.run_command(f"{before}keyloom convert in.yaml {name}", FSIZE=10000)
                self.assertEqual((run.returncode, (self.folder / name).read_text()), (status, "old"))
                if status == 1:
                    self.assertEqual([path.name for path in self.folder.glob(name + "*")], [name])


if __name__ == "__main__":
    unittest.main()
