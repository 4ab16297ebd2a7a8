"""Check a folder of labelled programs.

usage: expect.py HETCHECK FOLDER [hetcheck's options]

A line that takes part in a fault ends in `// expect: CHECK` or `// expect: CHECK|CHECK`, and -DFIXED
selects the repair. A program with no such line is correct as written. Every finding must touch a
line marked with its check, and every check that is marked alone must be found. A line that ends in
`// kernel: STATUS` holds a kernel, which must have that status in the correct program.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

SUFFIXES = {".c", ".cpp", ".cu", ".hip", ".cl"}


def marks(path, word):
    lines = path.read_text().splitlines()
    found = ((n, re.search(rf"//\s*{word}:\s*([a-z|-]+)", line)) for n, line in enumerate(lines, 1))
    return {number: set(match[1].split("|")) for number, match in found if match}


def run(hetcheck, folder, options, files, *flags):
    # The programs borrow the flags of this project's own build, which may switch assertions off.
    names = [file.name for file in files]
    command = [hetcheck, "--format", "json", *options, *names, "--", "-UNDEBUG", *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"hetcheck exited with {done.returncode}:\n{done.stderr}{done.stdout}")
    return json.loads(done.stdout)


def describe(finding):
    return f"line {finding['line']}: {finding['message']} [{finding['check']}]"


def faults_of_faulty(path, report):
    expected = marks(path, "expect")
    found = set()
    for finding in (f for f in report["findings"] if f["path"] == path.name):
        lines = [place["line"] for place in [finding, *finding["notes"]]]
        if any(finding["check"] in expected.get(line, ()) for line in lines):
            found.add(finding["check"])
        else:
            yield f"unexpected, {describe(finding)}"
    required = [checks for checks in expected.values() if len(checks) == 1]
    for checks in required or [set().union(*expected.values())]:
        if not checks & found:
            yield f"missed {'|'.join(sorted(checks))}"


def faults_of_correct(path, report):
    yield from (f"false alarm, {describe(f)}" for f in report["findings"] if f["path"] == path.name)
    entry = next(f for f in report["files"] if f["path"] == path.name)
    if entry["status"] != "checked":
        yield f"{entry['status']}: {entry.get('reason')}"
    kernels = {k["line"]: k for k in report["kernels"] if k["path"] == path.name}
    for line, statuses in marks(path, "kernel").items():
        if kernels.get(line, {}).get("status") not in statuses:
            yield f"line {line}: expected a kernel that is {'|'.join(statuses)}, got {kernels.get(line)}"


def main():
    hetcheck, folder, *options = sys.argv[1:]
    files = sorted(path for path in Path(folder).iterdir() if path.suffix in SUFFIXES)
    faulty = [path for path in files if marks(path, "expect")]
    failures = []
    if faulty:
        report = run(hetcheck, folder, options, faulty)
        failures += [f"{p.name}: {text}" for p in faulty for text in faults_of_faulty(p, report)]
    report = run(hetcheck, folder, options, files, "-DFIXED")
    failures += [
        f"{p.name} -DFIXED: {text}" for p in files for text in faults_of_correct(p, report)
    ]
    print(*dict.fromkeys(failures), f"{len(files)} programs, {len(failures)} failures", sep="\n")
    return 1 if failures or not files else 0


if __name__ == "__main__":
    sys.exit(main())
