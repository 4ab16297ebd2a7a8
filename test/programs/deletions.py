"""Check that what a checkout lacks gives no crash, no false alarm and no false proof.

usage: deletions.py HETCHECK SEED [hetcheck's options]

A copy of each labelled program loses one to three of its includes, macros and declarations.
A copy may have no certain finding and no proved kernel that the whole program lacks.
The copies that fail are kept, and their folder is named.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from expect import SUFFIXES

HERE = Path(__file__).parent
DIRECTIVE = r"^#(?:include [<\"](?P<header>.*)[>\"]|define (?P<macro>\w+)(?:.*\\\n)*).*$"
# What starts in the first column, and ends on that line or at a brace in the first column.
DECLARATION = r"^[A-Za-z_].*(?:[;}](?: *//.*)?$|\n(?:[ #].*\n|\n)*?\}.*$)"
STARTS_WORK = r"<<<|[Ll]aunch|Enqueue|parallel_for|submit|__global__|kernel|#pragma|\bmain\b"


def declared_name(text):
    head = re.sub(r"template <.*?>|__attribute__\(\(.*?\)\)|//.*", "", text)
    alias = re.match(r"typedef .*?(\w+);\s*$", head, re.DOTALL)
    name = alias or re.search(r"(\w+)\s*(?:[=({;[]|:[^:])", head)
    return name and name[1]


def sets_a_static(text, match):
    """No header that the first line includes could do that."""
    statics = re.findall(r"^static [\w ]+ (\w+)(?: =.*)?;", text[:match.start()], re.MULTILINE)
    return any(re.search(rf"\b{name} = ", match[0]) for name in statics)


def removable(text):
    """The spans whose loss leaves a trace. Any other deletion gives a different, whole program."""
    conditions = " ".join(re.findall(r"^#\s*(?:if|elif).*", text, re.MULTILINE))
    for match in re.finditer(DIRECTIVE, text, re.MULTILINE):
        if match["header"] or (match["macro"] not in conditions
                               and len(re.findall(rf"\b{match['macro']}\b", text)) > 1):
            yield match.span()
    declarations = [(match, declared_name(match[0]))
                    for match in re.finditer(DECLARATION, text, re.MULTILINE)]
    names = [name for _, name in declarations]
    for match, name in declarations:
        if (name and names.count(name) == 1 and not re.search(STARTS_WORK, match[0])
                and not text[:match.start()].endswith(">\n") and not sets_a_static(text, match)
                and re.search(rf"\b{name}\b", text[match.end():])):
            yield match.span()


def damaged(text, chance):
    """Every line keeps its number, and the first includes a header that is not there."""
    spans = list(removable(text))
    for start, end in chance.sample(spans, min(len(spans), chance.randint(1, 3))):
        text = text[:start] + re.sub(r"[^\n]", " ", text[start:end]) + text[end:]
    return re.sub(r"\A//.*", '#include "absent.h"', text)


def results(command, folder, names):
    """For each file: whether it failed, its certain findings and its decided kernels."""
    done = subprocess.run([*command, "--format=json", *names], cwd=folder, capture_output=True,
                          text=True, check=False)
    report = json.loads(done.stdout)
    found = {name: set() for name in names}
    for file in report["files"]:
        if file["status"] == "failed":
            found[file["path"]].add(f"failed: {file['reason']}")
    for finding in report["findings"]:
        found.get(finding["path"], set()).add(f"line {finding['line']}: {finding['check']}")
    for kernel in report["kernels"]:
        if kernel["status"] in ("proved", "faulty"):
            found.get(kernel["path"], set()).add(f"line {kernel['line']}: {kernel['status']}")
    return found


def main():
    hetcheck, seed, *options = sys.argv[1:]
    chance = random.Random(seed)
    programs = sorted(path for path in HERE.glob("*/*") if path.suffix in SUFFIXES)
    folder = Path(tempfile.mkdtemp(prefix="hetcheck-deletions-"))
    (folder / ".git").mkdir()
    for header in HERE.glob("*.h"):
        shutil.copy(header, folder)
    (folder / "programs").mkdir()
    pairs = {}
    for number, path in enumerate(programs):
        text = path.read_text()
        if chance.random() < 0.5:
            text = re.sub(r"\A(.*\n)(?://.*)?", r"\1#define FIXED\n", text)
        whole, copy = f"programs/{path.name}", f"programs/{number}-{path.name}"
        (folder / whole).write_text(text)
        (folder / copy).write_text(damaged(text, chance))
        pairs[copy] = whole
    found = results([hetcheck, *options], folder, [*pairs, *pairs.values()])
    # A proof is about races and barriers, so a kernel that only overruns may have one.
    for whole in pairs.values():
        if all(each.endswith(("out-of-bounds", "proved", "faulty")) for each in found[whole]):
            found[whole] |= {each.replace("faulty", "proved") for each in found[whole]}
    for copy in pairs:
        found[copy] = {each for each in found[copy] if not each.endswith("faulty")}
    failures = [f"{folder / copy}: {each}" for copy, whole in pairs.items()
                for each in sorted(found[copy] - found[whole])]
    kept = sum(len(found[copy]) for copy in pairs)
    print(*failures, f"{len(pairs)} copies keep {kept} results, {len(failures)} failures", sep="\n")
    if not failures:
        shutil.rmtree(folder)
    return 1 if failures or kept == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
