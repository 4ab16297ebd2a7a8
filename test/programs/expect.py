"""Check a folder of labelled programs.

usage: expect.py HETCHECK FOLDER [hetcheck's options]

A program is a file, or a folder of several.
-DFIXED selects a program's repair. A program with no `expect` or `unproved` is correct as written.
A line may end in any of these comments:

  // expect: CHECK      It takes part in a fault; CHECK|CHECK allows either. Every certain finding
                        must touch such a line, and every check that is marked alone must be found.
  // possible: CHECK    The same for the possible findings of the correct program.
  // says: TEXT         The message of such a finding, or one of its notes, has this text.
  // kernel: STATUS     In the correct program, the kernel here has this status, or one of A|B.
    // provedIf: A; B     It has just these conditions.
  // unproved: WHY      In the faulty program, the kernel here has a fault that need not be found.
                        It must not be proved.


Every other kernel of a correct program must be proved. A program with no kernel and no fault must
have events in its model, to show that it was analysed.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

SUFFIXES = {".c", ".cpp", ".cu", ".hip", ".cl"}


def is_in(path, item):
    return Path(item["path"]).parts[0] == path.name


def place_of(item):
    return f"{item['path']}:{item['line']}"


def texts(path, word):
    """By place."""
    found = {}
    for file in filter(Path.is_file, [path, *path.rglob("*")]):
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if match := re.search(rf"// {word}: (.*?)( //|$)", line):
                found[f"{file.relative_to(path.parent)}:{number}"] = match[1]
    return found


def marks(path, word):
    return {place: set(text.split("|")) for place, text in texts(path, word).items()}


def run(hetcheck, folder, options, files, *flags):
    # The programs borrow the flags of this project's own build, which may switch assertions off.
    names = [file.name for file in files]
    command = [hetcheck, "--format", "json", *options, *names, "--", "-UNDEBUG", *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"hetcheck exited with {done.returncode}:\n{done.stderr}{done.stdout}")
    return json.loads(done.stdout)


def mismatches(path, report, confidence, expected):
    """Between the findings of one confidence and the checks that are expected by place."""
    found = set()
    unsaid = {line: text for line, text in texts(path, "says").items() if line in expected}
    for finding in report["findings"]:
        if not is_in(path, finding) or finding["confidence"] != confidence:
            continue
        places = [finding, *finding["notes"]]
        lines = {place_of(p) for p in places if finding["check"] in expected.get(place_of(p), ())}
        if not lines:
            yield f"{place_of(finding)}: unexpected, {finding['message']} [{finding['check']}]"
            continue
        found.add(finding["check"])
        for line in lines & set(unsaid):
            if any(unsaid[line] in place["message"] for place in places):
                del unsaid[line]
    required = [checks for checks in expected.values() if len(checks) == 1]
    for checks in required or [set().union(*expected.values())]:
        if checks and not checks & found:
            yield f"missed a {confidence} {'|'.join(sorted(checks))}"
    yield from (f"{line}: no finding says '{text}'" for line, text in unsaid.items())


def wrong_kernels(path, report):
    statuses, conditions = marks(path, "kernel"), texts(path, "provedIf")
    kernels = [kernel for kernel in report["kernels"] if is_in(path, kernel)]
    for line in (set(statuses) | set(conditions)) - set(map(place_of, kernels)):
        yield f"{line}: expected a kernel"
    for kernel in kernels:
        line = place_of(kernel)
        allowed = statuses.get(line, {"inconclusive" if line in conditions else "proved"})
        given = "; ".join(kernel.get("provedIf", []))
        if kernel["status"] not in allowed or given != conditions.get(line, ""):
            yield f"{line}: the kernel is {kernel['status']}: {kernel.get('reason')}"


def faults_of_faulty(path, report):
    yield from mismatches(path, report, "certain", marks(path, "expect"))
    for line in texts(path, "unproved"):
        statuses = {k["status"] for k in report["kernels"] if place_of(k) == line}
        if not statuses or "proved" in statuses:
            yield f"{line}: expected a kernel that is not proved"


def faults_of_correct(path, report):
    yield from mismatches(path, report, "certain", {})
    yield from mismatches(path, report, "possible", marks(path, "possible"))
    yield from wrong_kernels(path, report)
    entries = [entry for entry in report["files"] if is_in(path, entry)]
    for entry in entries:
        if entry["status"] not in (("checked", "skipped") if path.is_dir() else ("checked",)):
            yield f"{entry['status']}: {entry.get('reason')}"
    listed = any(is_in(path, kernel) for kernel in report["kernels"])
    has_events = any("\n  line " in entry.get("model", "") for entry in entries)
    if not (listed or marks(path, "expect") or has_events):
        yield "nothing shows that it was analysed"


def main():
    hetcheck, folder, *options = sys.argv[1:]
    files = sorted(p for p in Path(folder).iterdir() if p.suffix in SUFFIXES or p.is_dir())
    faulty = [path for path in files if marks(path, "expect") or texts(path, "unproved")]
    failures = []
    if faulty:
        report = run(hetcheck, folder, options, faulty)
        failures += [f"{p.name}: {text}" for p in faulty for text in faults_of_faulty(p, report)]
    report = run(hetcheck, folder, [*options, "--possible", "--dump-model"], files, "-DFIXED")
    failures += [
        f"{p.name} -DFIXED: {text}" for p in files for text in faults_of_correct(p, report)
    ]
    print(*dict.fromkeys(failures), f"{len(files)} programs, {len(failures)} failures", sep="\n")
    return 1 if failures or not files else 0


if __name__ == "__main__":
    sys.exit(main())
