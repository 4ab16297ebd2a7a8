"""A scratch project, and the program run in it."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

HETCHECK = os.environ["HETCHECK"]

KERNEL = """__global__ void fill(int *out) {
  out[threadIdx.x / %s] = threadIdx.x;
}
"""
LAUNCH = "void start(int *out) { fill<<<1, 64>>>(out); }\n"
FAULTY = KERNEL % 2 + LAUNCH
CORRECT = KERNEL % 1 + LAUNCH
# Correct only if the macro is 1.
BY_MACRO = KERNEL % "SHARE" + LAUNCH


class Project(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve() / "project"
        self.root.mkdir()

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def run_bare(self, *arguments, status, cwd=".", **options):
        done = subprocess.run([HETCHECK, *arguments], cwd=self.root / cwd, capture_output=True,
                              text=True, timeout=300, check=False, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def check(self, *arguments, status=None, **options):
        return self.run_bare("--no-sdk", *arguments, status=status, **options)

    def report(self, *arguments, **options):
        return json.loads(self.check("--format=json", *arguments, **options).stdout)

    def findings(self, *arguments, **options):
        """As (path, line), from a run in which nothing was lost."""
        report = self.report(*arguments, **options)
        for file in report["files"]:
            self.assertIn(file["status"], ("checked", "skipped"), file)
        return [(finding["path"], finding["line"]) for finding in report["findings"]]

    def statuses(self, *arguments, **options):
        files = self.report(*arguments, **options)["files"]
        return {file["path"]: file["status"] for file in files}

    def rows(self, kind, path="a.cu", *flags):
        """What `hetcheck doctor` says about a file under one heading."""
        text = self.run_bare("doctor", "--no-sdk", path, *flags, status=0).stdout
        return re.findall(rf"^  {kind}  +(.*)$", text, re.MULTILINE)

    def assert_refused(self, arguments, message):
        done = self.run_bare(*arguments, status=2)
        self.assertEqual(done.stdout, "")
        self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
        self.assertIn(message, done.stderr)

    def git(self, *arguments):
        subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.org",
                        "-c", "commit.gpgsign=false", *arguments],
                       cwd=self.root, check=True, capture_output=True)

    def commit(self):
        self.git("init")
        self.git("add", "--all")
        self.git("commit", "--message=step")
