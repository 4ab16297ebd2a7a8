"""Compiles test programs with a framework's own headers, so that they are known to be valid for it.

usage: compile.py FILE... -- COMPILER FLAG...

Both variants of each are compiled. If the flags end in `-include HEADER`, it is precompiled first.
"""

import subprocess
import sys
import tempfile

split = sys.argv.index("--")
files, command = sys.argv[1:split], sys.argv[split + 1 :]
assert files
with tempfile.NamedTemporaryFile(suffix=".pch") as precompiled:
    if "-include" in command:
        *command, _, header = command
        subprocess.run([*command, "-xc++-header", header, "-o", precompiled.name], check=True)
        command += ["-include-pch", precompiled.name]
    for variant in ([], ["-DFIXED"]):
        subprocess.run([*command, "-fsyntax-only", *variant, *files], check=True)
