"""Files as people save them, and files that nobody should."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

from project import BY_MACRO, CORRECT, FAULTY, HETCHECK, Project

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "latin-1": lambda text: text.encode("latin-1"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "tabs-no-last-newline": lambda text: text.replace("  ", "\t").rstrip().encode(),
}


class Saved(Project):
    def test_every_kind_of_file_in_every_encoding(self):
        database = [{"directory": ".", "file": "a.cu", "command": "nvcc -DONE=1", "output": "é"}]
        for folder, encode in SAVED_AS.items():
            self.write({f"{folder}/{name}": encode(text) for name, text in {
                "a.cu": '#include "share.h" // café\n' + BY_MACRO,
                "share.h": "#define SHARE (ONE + OTHER) // café\n",
                ".hetcheck.yml": "# café\nflags: -DOTHER=1\n",
                "compile_commands.json": json.dumps(database, ensure_ascii=False)}.items()})
        self.assertEqual(self.findings(), sorted((f"{folder}/a.cu", 3) for folder in SAVED_AS))

    def test_paths(self):
        self.write({"mon café/A B.CU": FAULTY, os.fsdecode(b"caf\xe9.cu"): FAULTY})
        (self.root / "loop").symlink_to(".")
        (self.root / "self.cu").symlink_to("self.cu")
        (self.root / "link.cu").symlink_to("mon café/A B.CU")
        os.mkfifo(self.root / "pipe.cu")
        self.assertEqual(self.findings(), [("caf\ufffd.cu", 2), ("mon café/A B.CU", 2)])
        self.assertRegex(self.check().stdout, r"^caf\ufffd.cu:2:.*\n    2 \|   out")


class Limits(Project):
    def verdict(self, content):
        self.write({"a.cu": content, "b.cu": FAULTY})
        report = self.report("--memory-limit=1024", "a.cu", "b.cu")
        self.assertEqual([finding["path"] for finding in report["findings"]], ["b.cu"])
        return "{status}: {reason}".format(**report["files"][0])

    def test_a_huge_file(self):
        self.assertEqual(self.verdict(b"int x;\n" * 7_500_000),
                         "failed: over the size limit of 32 MiB")

    def test_a_binary_file(self):
        self.assertRegex(self.verdict(bytes(range(256)) * 4096), "failed: .*(binary|not text)")

    def test_endless_recursion(self):
        self.write({"a.cu": """__device__ int down(int n) { return down(n + 1) + down(n + 2); }
            __global__ void fill(int *out) { out[threadIdx.x] = down(0); }
            void start(int *out) { fill<<<1, 64>>>(out); start(out); start(out + 1); }"""})
        kernel, = self.report("--memory-limit=1024", status=0)["kernels"]
        self.assertEqual(kernel["status"], "inconclusive")
        self.assertIn("recurses", kernel["reason"])

    def test_deep_brackets(self):
        self.assertRegex(self.verdict(f"int x = {'(' * 10000}1{')' * 10000};"),
                         r"partial: line 1: bracket nesting level exceeded maximum of \d+")

    def test_an_include_cycle(self):
        self.write({"twice.h": '#include "twice.h"\n' * 2})
        self.assertRegex(self.verdict('#include "twice.h"'), "partial: .*nested too deeply")

    def test_endless_templates(self):
        self.assertRegex(self.verdict("template <int n> struct A : A<n + 1> {}; A<0> a;"),
                         "partial: .*maximum depth")

    def test_an_endless_device(self):
        self.assertRegex(self.verdict('#include "/dev/zero"'), "partial: .*cannot open")

    def test_an_interrupt_leaves_no_worker(self):
        doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))
        self.write({"a.cu": f"#define M0\n{doubling}M60\n{CORRECT}"})
        # A child inherits an ignored signal, as background jobs have it, but not a handler.
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous)
        with subprocess.Popen([HETCHECK, "--no-sdk", "--no-cache", "--time-limit=60"],
                              cwd=self.root,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
            children = Path(f"/proc/{program.pid}/task/{program.pid}/children")
            if not children.exists():
                program.kill()
                self.skipTest("the kernel does not list children")
            while not children.read_text() and program.poll() is None:
                time.sleep(0.01)
            program.send_signal(signal.SIGINT)
            # A worker shares these pipes, so they close only when it has gone too.
            program.communicate(timeout=30)
        self.assertEqual(program.returncode, -signal.SIGINT)
