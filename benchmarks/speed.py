#!/usr/bin/env python3
"""Time hetcheck after an edit, and on inputs that grow tenfold.

Times are processor times, workers included, and each figure is a ratio within one run.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Cost:
    seconds: float
    peak_mib: int
    output: str


def run(command: list[str], folder: Path) -> Cost:
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            sys.exit(f"speed: {shlex.join(command)} exited with {process.returncode}")
        output.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, output.read())


def edited(hetcheck: list[str], scratch: Path, arguments: argparse.Namespace) -> None:
    root = scratch / "tree"
    shutil.copytree(arguments.tree, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    flags = shlex.split(arguments.flags)
    files = sorted(str(file.relative_to(root)) for file in root.glob(arguments.glob))
    if not files:
        sys.exit(f"speed: no file of {arguments.tree} matches {arguments.glob}")
    run([*hetcheck, *files, "--", *flags], root)
    checking = {"first": 0.0, "second": 0.0}
    parsing = 0.0
    for file in files:
        for edit in checking:
            with (root / file).open("a") as source:
                # A definition would break the sources that include the file twice.
                source.write(f"\nextern int added_by_the_{edit}_edit;\n")
            checking[edit] += run([*hetcheck, file, "--", *flags], root).seconds
        clang = ["clang++-22", "-fsyntax-only", "-w", *shlex.split(arguments.clang), *flags, file]
        parsing += run(clang, root).seconds
    for edit, seconds in checking.items():
        each, ratio = seconds / len(files), seconds / parsing
        print(f"{len(files)} files, {edit} edit, {each:.2f} s each: {ratio:.3f} of Clang")


def program(body: str, name: str = "step") -> str:
    return f"""__global__ void {name}(float *data) {{
  __shared__ float tile[256];
  const int t = threadIdx.x, i = blockIdx.x * 256 + t;
  float value = data[i];
{body}  data[i] = value;
}}
void run(float *data) {{ {name}<<<64, 256>>>(data); }}
"""


def barriers(count: int) -> str:
    return "".join(
        f"  tile[t] = value; __syncthreads();\n  value += tile[(t + {n}) % 256]; __syncthreads();\n"
        for n in range(1, count // 2 + 1)
    )


def accesses(count: int) -> str:
    return "".join(
        f"  data[i + {n} * 16384] += value + tile[(t + {n}) % 256];\n" for n in range(1, count // 3 + 1)
    )


GROWING: dict[str, tuple[int, Callable[[int], list[str]]]] = {
    "files": (50, lambda count: [program(barriers(4), f"step{n}") for n in range(count)]),
    "barriers": (200, lambda count: [program(barriers(count))]),
    "accesses": (600, lambda count: [program(barriers(2) + accesses(count))]),
}


def scaling(hetcheck: list[str], scratch: Path, _: argparse.Namespace) -> None:
    def cost_of(name: str, sources: list[str]) -> Cost:
        # Results are cached by path, so a new folder leaves only the SDK's headers in the cache.
        folder = scratch / name
        folder.mkdir()
        for index, source in enumerate(sources):
            (folder / f"{index}.cu").write_text(source)
        return run(hetcheck, folder)

    cost_of("warm-up", [program(""), program("", "other")])
    for what, (smaller, sources) in GROWING.items():
        few, many = (cost_of(f"{what}{count}", sources(count)) for count in (smaller, 10 * smaller))
        statuses = Counter(kernel["status"] for kernel in json.loads(many.output)["kernels"])
        print(
            f"{smaller} to {10 * smaller} {what}: {many.seconds / few.seconds:.1f} times the time,"
            f" {many.peak_mib} MiB, kernels {dict(statuses)}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--hetcheck", type=Path, default=Path(__file__).parent.parent / "build/bin/hetcheck"
    )
    commands = parser.add_subparsers(required=True)
    edit = commands.add_parser("edited", help="each file after an edit, against Clang's parse of it")
    edit.add_argument("tree", type=Path)
    edit.add_argument("glob", help="the files, as in 'src/**/*.cu'")
    edit.add_argument("--flags", default="", help="for both, as --flags=-Iinclude")
    edit.add_argument("--clang", default="", help="further flags for Clang alone")
    edit.set_defaults(measure=edited)
    commands.add_parser("scaling", help="generated inputs").set_defaults(measure=scaling)
    arguments = parser.parse_args()
    for path in (arguments.hetcheck, getattr(arguments, "tree", Path())):
        if not path.exists():
            parser.error(f"{path} does not exist")
    with tempfile.TemporaryDirectory() as scratch:
        hetcheck = [str(arguments.hetcheck.resolve()), "-j1", "--format=json"]
        arguments.measure([*hetcheck, f"--cache-dir={scratch}/cache"], Path(scratch), arguments)


if __name__ == "__main__":
    main()
