"""Check that each samples/CHECK/NAME-faulty.* gets that check's finding, and its repair none.
Likewise for samples/project.

usage: samples.py HETCHECK SAMPLES [hetcheck's options]
"""

import json
import subprocess
import sys
from pathlib import Path


def main():
    hetcheck, folder, *options = sys.argv[1:]
    checks = subprocess.run([hetcheck, "--list-checks"], capture_output=True, text=True, check=True)
    names = [line.split()[0] for line in checks.stdout.splitlines() if line.strip()]
    faulty = {
        n: sorted(p.relative_to(folder) for p in Path(folder, n).glob("*-faulty.*")) for n in names
    }
    failures = [f"no sample of {name}" for name, paths in faulty.items() if not paths]
    command = [hetcheck, "--format", "json", *options, *(name for name in names if faulty[name])]
    report = json.loads(
        subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
    )
    found = {(finding["path"], finding["check"]) for finding in report["findings"]}
    checked = {entry["path"] for entry in report["files"] if entry["status"] == "checked"}
    for name, paths in faulty.items():
        for path in map(str, paths):
            repaired = path.replace("-faulty.", "-repaired.")
            if (path, name) not in found:
                failures.append(f"{path}: missed")
            if repaired not in checked or any(where == repaired for where, _ in found):
                failures.append(f"{repaired}: not checked and quiet")
    for flags, expected in (([], ["missing-wait"]), (["--", "-DREPAIRED"], [])):
        command = [hetcheck, "--format", "json", *options, "project", *flags]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        if [finding["check"] for finding in json.loads(done.stdout)["findings"]] != expected:
            failures.append(f"project {flags}: expected {expected}")
    print(*failures, f"{len(failures)} failures", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
