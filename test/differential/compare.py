"""Compare hetcheck's verdicts on random kernels with the truth.

Fails on a certain finding in a correct kernel, on a faulty kernel that is proved, and when so few
kernels are decided that the comparison would say little.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from generator import generate, text
from interpreter import UndefinedError, is_faulty

PER_FILE = 100
MIN_DECIDED = 0.9


def labelled(first_seed, count):
    seed = first_seed
    while count > 0:
        kernel = generate(seed)
        seed += 1
        try:
            yield kernel, is_faulty(kernel)
            count -= 1
        except UndefinedError:
            continue


def statuses(hetcheck, kernels):
    with tempfile.TemporaryDirectory() as folder:
        for start in range(0, len(kernels), PER_FILE):
            Path(folder, f"{start}.cu").write_text(
                "".join(map(text, kernels[start : start + PER_FILE]))
            )
        checks = "overlapping-write,read-write-race,divergent-barrier"
        command = [hetcheck, "--format", "json", "--no-sdk", "--no-cache", "--checks", checks]
        report = json.loads(
            subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
        )
    if unread := [entry for entry in report["files"] if entry["status"] != "checked"]:
        sys.exit(f"not checked: {unread}")
    return {kernel["name"]: kernel["status"] for kernel in report["kernels"]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hetcheck", type=lambda path: Path(path).resolve())
    parser.add_argument("--kernels", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    cases = list(labelled(arguments.seed, arguments.kernels))
    status = statuses(arguments.hetcheck, [kernel for kernel, _ in cases])
    tally = Counter()
    for kernel, faulty in cases:
        truth = "faulty" if faulty else "correct"
        tally[truth, status[kernel.name]] += 1
        if status[kernel.name] == ("proved" if faulty else "faulty"):
            print(f"// {truth}, but {status[kernel.name]}\n{text(kernel)}")
    for (truth, verdict), count in sorted(tally.items()):
        print(f"{truth} kernels called {verdict}: {count}")
    decided = tally["correct", "proved"] + tally["faulty", "faulty"]
    return (
        1
        if tally["correct", "faulty"]
        or tally["faulty", "proved"]
        or decided < MIN_DECIDED * len(cases)
        else 0
    )


if __name__ == "__main__":
    sys.exit(main())
