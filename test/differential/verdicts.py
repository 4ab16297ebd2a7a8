"""Runs hetcheck on generated kernels."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import generator
import spelling

PER_FILE = 100
CHECKS = "overlapping-write,read-write-race,divergent-barrier"


def from_command_line(description, generate=generator.generate):
    """The program to run, and the kernels to run it on."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("hetcheck", type=lambda path: Path(path).resolve())
    parser.add_argument("--kernels", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.kernels)
    return arguments.hetcheck, [generate(seed) for seed in seeds]


def verdicts(hetcheck, texts, helpers=spelling.HELPERS):
    """By kernel: its status or "conditional", and its conditions."""
    with tempfile.TemporaryDirectory() as folder:
        for start in range(0, len(texts), PER_FILE):
            source = helpers + "".join(texts[start : start + PER_FILE])
            Path(folder, f"{start}.cu").write_text(source)
        command = [hetcheck, "--format", "json", "--no-sdk", "--no-cache", "--no-repairs"]
        command += ["--checks", CHECKS]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    report = json.loads(done.stdout)
    if unread := [entry for entry in report["files"] if entry["status"] != "checked"]:
        sys.exit(f"not checked: {unread}")
    return {
        k["name"]: ("conditional" if "provedIf" in k else k["status"], k.get("provedIf", []))
        for k in report["kernels"]
    }


def compare(verdict, truths, min_decided):
    """Prints the tally, and each kernel whose verdict is wrong. Gives the exit status.

    `truths` has each kernel's name, its outcome when run, and the text to show for it.
    """
    wrong = {("correct", "faulty"), ("faulty", "proved"), ("faulty", "conditional")}
    tally = Counter()
    for name, outcome, text in truths:
        status, conditions = verdict[name]
        tally[outcome, status] += 1
        if (outcome, status) in wrong:
            print(f"// {outcome}, but {status} {conditions}\n{text}")
    for (outcome, status), count in sorted(tally.items()):
        print(f"{outcome} kernels called {status}: {count}")
    decided = tally["correct", "proved"] + tally["correct", "conditional"] + tally["faulty", "faulty"]
    return 1 if wrong & set(+tally) or decided < min_decided * len(truths) else 0
