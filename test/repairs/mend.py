"""Check what --fix makes of the programs in this folder.

usage: mend.py HETCHECK [hetcheck's options]

A line that ends in `//-` is only in the faulty program, and one that ends in `//+` only in its
repair. --fix must turn the one into the other, byte for byte. A program with neither mark has a
fault for which no edit is known to be right, and must stay as it is.
"""

import difflib
import json
import subprocess
import sys
import tempfile
from pathlib import Path


def version(text, kept, dropped):
    lines = (line for line in text.splitlines() if not line.endswith(dropped))
    return "".join(line.removesuffix(kept) + "\n" for line in lines)


def main():
    programs = {
        path.name: path.read_text()
        for path in sorted(Path(__file__).parent.iterdir())
        if path.suffix in (".c", ".cpp", ".cu", ".hip", ".cl")
    }
    failures = []
    with tempfile.TemporaryDirectory() as folder:
        for name, text in programs.items():
            Path(folder, name).write_text(version(text, " //-", " //+"))
        # The second run has nothing left to do.
        for _ in range(2):
            command = [*sys.argv[1:], "--fix", "--format=json"]
            done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False)
            report = json.loads(done.stdout)
            faulty = {finding["path"] for finding in report["findings"]}
            for name, text in programs.items():
                expected = version(text, " //+", " //-")
                lines = [each.splitlines() for each in (expected, Path(folder, name).read_text())]
                failures += difflib.unified_diff(*lines, name, "fixed", lineterm="", n=1)
                if (name in faulty) != (expected == text):
                    failures.append(f"{name}: {'a' if name in faulty else 'no'} finding is left")
            failures += [str(file) for file in report["files"] if file["status"] != "checked"]
            if failures:
                break
    print(*failures, f"{len(programs)} programs, {len(failures)} lines of failures", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
