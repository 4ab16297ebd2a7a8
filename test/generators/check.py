"""Has kernel compilers emit kernels, and checks those and their mutants: check.py HETCHECK

HETCHECK_GENERATORS_PYTHON names an interpreter that has tinygrad and TileLang. Every kernel must be
proved, if only under conditions. Without a wait that it needs, or with a buffer that is too short, it
must be faulty.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
WAIT = re.compile(r"^ *(__syncthreads|barrier|tl::cp_async_wait<\d>|mbarrier\[.*\]\.wait)\(.*;$", re.MULTILINE)
EMITTERS = [("tinygrad", "NULL:CUDA:sm_80"), ("tinygrad", "NULL:OPENCL"), ("tilelang", "")]


def verdict_on(hetcheck, path):
    """That of its one kernel."""
    command = [hetcheck, "--format", "json", "--cache-dir", path.parent / "cache", path]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    (kernel,) = (each for each in report["kernels"] if Path(each["path"]).name == path.name)
    if report["findings"]:
        return "faulty"
    return "proved" if "provedIf" in kernel else kernel["status"]


def mutants_of(path):
    """Pairs of a file and its new text. All the copies of a wait go together, since one may be spare."""
    source = path.read_text()
    for wait in sorted({match[1] for match in WAIT.finditer(source)}):
        yield path, WAIT.sub(lambda match, wait=wait: "" if match[1] == wait else match[0], source)
    description = Path(f"{path}.hetcheck.yml")
    text = description.read_text()
    if '"length"' in text:
        yield description, re.sub(r'(?<="length": )\d+', lambda match: str(int(match[0]) - 1), text, count=1)


def failures_of(hetcheck, path):
    if (verdict := verdict_on(hetcheck, path)) != "proved":
        yield f"{path.name} is {verdict}"
    for number, (file, text) in enumerate(list(mutants_of(path))):
        original = file.read_text()
        file.write_text(text)
        verdict = verdict_on(hetcheck, path)
        file.write_text(original)
        print(f"{path.name}, mutant {number}: {verdict}")
        if verdict != "faulty":
            yield f"mutant {number} of {path.name} is {verdict}"


def main():
    python = os.environ.get("HETCHECK_GENERATORS_PYTHON")
    if not python:
        print("SKIPPED: HETCHECK_GENERATORS_PYTHON is not set")
        return 77
    failures = []
    for name, device in EMITTERS:
        with tempfile.TemporaryDirectory() as folder:
            command = [python, "-B", HERE / f"emit_{name}.py", folder]
            subprocess.run(command, env=os.environ | {"DEV": device}, check=True)
            paths = sorted(Path(folder).glob("*.c[ul]"))
            failures += [] if paths else [f"{name} emitted nothing"]
            failures += [text for path in paths for text in failures_of(sys.argv[1], path)]
    print(*failures, f"{len(failures)} failures", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
