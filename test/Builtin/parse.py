"""Fails unless hetcheck reads the whole of a file: parse.py HETCHECK FILE [OPTION...]"""

import json
import subprocess
import sys

hetcheck, *arguments = sys.argv[1:]
run = subprocess.run(
    [hetcheck, "--format", "json", "--no-cache", *arguments], stdout=subprocess.PIPE, check=False
)
files = json.loads(run.stdout)["files"]
assert [file["status"] for file in files] == ["checked"], files
