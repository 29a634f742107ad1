"""Installs the last commit from its dist archive, and uses it outside the checkout as the manual says.

Every fenced block of the README and docs/ is run, page by page, in an empty folder. A `text` block
straight after a program is what that must print.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ["git", "meson", "c++", "lua5.3", "gi-docgen", "nm", "groff", "parallel"]
SKIPPED = 77


@dataclass(frozen=True)
class Sample:
    language: str
    code: str
    output: str | None


def read_samples(page: Path) -> list[Sample]:
    pattern = r"^```(\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?"
    return [Sample(*match.groups()) for match in re.finditer(pattern, page.read_text(), re.M | re.S)]


def only_sample(page: Path, language: str, word: str) -> str:
    (code,) = (s.code for s in read_samples(page) if s.language == language and word in s.code)
    return code


class Packaging(unittest.TestCase):
    home: Path
    source: Path
    prefix: Path
    libraries: Path
    environment: dict[str, str]

    @classmethod
    def shell(cls, script: str, folder: Path, **variables: str) -> str:
        run = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            cwd=folder,
            env=cls.environment | variables,
            capture_output=True,
            text=True,
        )
        if run.returncode != 0:
            raise AssertionError(f"{script}\nfailed with:\n{run.stdout[-3000:]}{run.stderr[-3000:]}")
        return run.stdout

    @classmethod
    def setUpClass(cls) -> None:
        cls.home = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.home)
        cls.prefix = cls.home / ".local"
        path = f"{cls.prefix}/bin:{os.environ['PATH']}"
        cls.environment = {
            "HOME": str(cls.home),
            "PATH": path,
            "LANG": "C.UTF-8",
            "G_DEBUG": "fatal-warnings",
            # What Slurm gives a task of an array.
            "SLURM_ARRAY_TASK_ID": "3",
            "SLURM_CPUS_PER_TASK": "2",
        }

        cls.shell(f"git clone -q '{ROOT}' clone && meson setup clone/build clone", cls.home)
        cls.shell("meson dist -C clone/build --no-tests && tar xf clone/build/meson-dist/*.xz", cls.home)
        (cls.source,) = cls.home.glob("keyloom-*")
        cls.shell(only_sample(cls.source / "docs/installing.md", "sh", "meson install"), cls.source)
        shutil.rmtree(cls.source / "build")

        cls.libraries = cls.prefix / "lib"
        exports = only_sample(cls.source / "docs/installing.md", "sh", "export")
        for line in cls.shell(exports + "env", cls.home).splitlines():
            name, _, value = line.partition("=")
            if name.endswith("_PATH"):
                cls.environment[name] = value

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.home))

    def run_sample(self, sample: Sample, folder: Path) -> str | None:
        package = "keyloom-gtk-1" if "<keyloom-gtk.h>" in sample.code else "keyloom-1"
        flags = f"-Wall -Werror $(pkg-config --cflags --libs {package} gegl-0.4)"
        runners = {
            "yaml": ("scene.yaml", "keyloom check scene.yaml"),
            "c": ("host.c", f"cc host.c -o host {flags} && ./host"),
            "python": ("script.py", f"{sys.executable} script.py"),
            "lua": ("script.lua", "lua5.3 script.lua"),
            "sh": ("script.sh", "bash -eu script.sh"),
        }
        name, command = runners[sample.language]
        if sample.language == "c" and " main (" not in sample.code.replace("\n", " "):
            command = f"cc -c host.c {flags}"
        (folder / name).write_text(sample.code)
        return self.shell(command, folder)

    def check_console(self, sample: Sample) -> None:
        command, _, output = sample.code.removeprefix("$ ./dev ").partition("\n")
        self.assertEqual(self.shell(command, self.source), output)

    @staticmethod
    def is_run_elsewhere(sample: Sample) -> bool:
        """By the set-up above, by the test of the wrap, or by .ci/run; a `text` block is no code."""
        installs = sample.language == "sh" and re.search(
            r"^(\./dev|meson install|export) ", sample.code, re.M
        )
        return bool(installs) or sample.language in ("meson", "ini", "text")

    def test_every_sample(self) -> None:
        n_run = 0
        for page in [self.source / "README.md", *sorted(self.source.glob("docs/*.md"))]:
            folder = self.folder()
            shutil.copytree(self.source / "plugins", folder / "plugins")
            for sample in filter(lambda s: not self.is_run_elsewhere(s), read_samples(page)):
                with self.subTest(page=page.name, code=sample.code[:80]):
                    n_run += 1
                    if sample.language == "console":
                        self.check_console(sample)
                    elif (output := self.run_sample(sample, folder)) is not None and sample.output:
                        self.assertEqual(output, sample.output)
        self.assertGreater(n_run, 10)

    def test_command_finds_its_library_and_plugins(self) -> None:
        self.assertIn("formula", self.shell("keyloom nodes expression", self.folder(), LD_LIBRARY_PATH=""))

    def test_studio_finds_its_libraries(self) -> None:
        self.assertIn(
            "keyloom-studio 0.", self.shell("keyloom-studio --version", self.home, LD_LIBRARY_PATH="")
        )

    def test_schema_is_that_of_the_installed_types(self) -> None:
        self.shell("keyloom schema | cmp - share/keyloom-1/keyloom.schema.json", self.prefix)

    def test_example_plugin_in_the_users_folder(self) -> None:
        folder, example = self.folder(), self.source / "plugins/example"
        self.assertLess(len((example / "wave.c").read_text().splitlines()), 60)
        (folder / "scene.yaml").write_text("{keyloom: 1, nodes: {w: {type: wave, height: 3}}}")
        self.shell(f"meson setup build {example} && ninja -C build", folder)
        self.shell("mkdir -p keyloom-1/plugins && cp build/wave.so keyloom-1/plugins", folder)
        output = self.shell(
            "keyloom eval scene.yaml --at 0.25 --format csv", folder, XDG_DATA_HOME=str(folder)
        )
        self.assertEqual(output, "time,w.value\n0.25,3\n")

    def host_sample(self) -> Sample:
        return next(s for s in read_samples(self.source / "docs/embedding.md") if s.language == "c")

    def test_static_library(self) -> None:
        folder, sample = self.folder(), self.host_sample()
        (folder / "host.c").write_text(sample.code)
        libraries = "$(pkg-config --libs $(pkg-config --print-requires --print-requires-private keyloom-1 | cut -d' ' -f1))"
        self.shell(
            f"cc host.c $(pkg-config --cflags keyloom-1) {self.libraries}/libkeyloom-1.a {libraries} -lm",
            folder,
        )
        self.assertEqual(self.shell("./a.out", folder, LD_LIBRARY_PATH=""), sample.output)

    def test_only_kl_names_are_exported(self) -> None:
        listing = self.shell(
            "nm -Dj --defined-only libkeyloom-1.so; nm -gj --defined-only libkeyloom-1.a", self.libraries
        )
        names = [name for name in listing.split() if not name.endswith(":")]
        self.assertIn("kl_graph_new", names)
        self.assertEqual([name for name in names if not name.startswith("kl_")], [])

    def test_each_header_compiles_alone_as_cpp(self) -> None:
        headers = sorted(self.prefix.glob("include/keyloom-1/**/*.h"))
        self.assertGreater(len(headers), 20)
        folder = self.folder()
        for number, header in enumerate(headers):
            (folder / f"{number}.cc").write_text(f'#include "{header}"\n')
        self.shell("c++ -fsyntax-only -Wall -Wextra -Werror $(pkg-config --cflags keyloom-1) *.cc", folder)

    def test_reference_and_man_page(self) -> None:
        self.assertIn(
            "follows scene time", (self.prefix / "share/doc/keyloom-1/method.Graph.animate.html").read_text()
        )
        page = self.shell("groff -man -ww -Tascii -P-cbou share/man/man1/keyloom.1 2>&1", self.prefix)
        self.assertNotIn("warning", page)
        for option in set(re.findall(r"--[a-z]+", self.shell("keyloom eval --help", self.home))):
            self.assertIn(option, page)

    def test_wrap(self) -> None:
        folder, page, sample = self.folder(), self.source / "docs/installing.md", self.host_sample()
        (folder / "subprojects").mkdir()
        wrap = re.sub(r"url = .*", f"url = file://{self.home}/clone", only_sample(page, "ini", "wrap-git"))
        (folder / "subprojects/keyloom.wrap").write_text(wrap)
        (folder / "meson.build").write_text(only_sample(page, "meson", "project"))
        (folder / "host.c").write_text(sample.code)
        uninstalled = {"PKG_CONFIG_PATH": "", "LD_LIBRARY_PATH": ""}
        self.shell("meson setup build && ninja -C build host", folder, **uninstalled)
        self.assertEqual(self.shell("build/host", folder, **uninstalled), sample.output)


if __name__ == "__main__":
    missing = [tool for tool in TOOLS if not shutil.which(tool)] + (
        [] if (ROOT / ".git").exists() else [".git"]
    )
    if missing:
        print("Skipped for lack of: " + ", ".join(missing))
        sys.exit(SKIPPED)
    unittest.main()
