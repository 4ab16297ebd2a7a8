"""Options, exit codes and the subcommands."""

import os
import pty
import subprocess

from project import CORRECT, FAULTY, HETCHECK, KERNEL, Project


class CommandLine(Project):
    def test_exit_codes(self):
        self.write({"good.cu": CORRECT, "bad.cu": FAULTY, "binary.cu": b"\x7fELF\0\1"})
        self.assertIn("1 kernel: 1 proved", self.check("good.cu", status=0).stdout)
        self.assertRegex(self.check("bad.cu", status=1).stdout,
                         r"^bad.cu:2:\d+: error: .* \[overlapping-write\]\n    2 \| ")
        output = self.check(status=2).stdout
        self.assertIn("binary.cu: error: not checked: a binary file", output)
        self.assertIn("bad.cu:2:", output)

    def test_wrong_usage_gives_one_line(self):
        self.write({"a.cu": CORRECT, "notes.txt": ""})
        for arguments, message in [
            (["absent.cu"], "absent.cu: No such file"),
            (["notes.txt"], "unknown kind of file"),
            (["--posible"], "did you mean '--possible'?"),
            (["--poss"], "unknown option"),
            (["-Iinclude"], "compiler flags go after '--'"),
            (["--format", "xml"], "--format needs text, json"),
            (["--checks", "warp-masks"], "did you mean 'warp-mask'?"),
            (["--block", "0"], "each at least 1"),
            (["-j"], "-j needs a number"),
            (["--shard", "3/2"], "I from 1 to N"),
            (["-p", "."], "compile_commands.json: No such file"),
            (["-o", "absent/report.json"], "No such file"),
            (["-o", "a.cu"], "will not write to a source file"),
            (["--baseline", "notes.txt"], "not valid JSON"),
            (["--write-baseline", "b.json", "--shard", "1/2"], "needs the whole tree"),
            (["--changed-since", "main"], "not in a git repository"),
            (["explain", "race"], "did you mean"),
            (["explain"], "needs the name of one check"),
            (["merge"], "needs the JSON reports"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(arguments, message)

    def test_checks_can_be_left_out(self):
        self.write({"a.cu": FAULTY})
        self.assertEqual(self.findings("--checks=-overlapping-*"), [])
        self.assertEqual(self.findings("--checks=*-write"), [("a.cu", 2)])

    def test_sizes_serve_a_kernel_with_no_launch(self):
        self.write({"a.cu": KERNEL % 2})
        self.assertEqual(self.findings("--block=1", "--grid=1"), [])
        self.assertEqual(self.findings("--block=2", "--grid=1"), [("a.cu", 2)])

    def test_the_model_can_be_dumped(self):
        self.write({"a.cu": CORRECT})
        self.assertRegex(self.check("--dump-model", status=0).stdout, r"(?s)model of a.cu:.*fill")

    def test_timings_go_to_standard_error(self):
        self.write({"a.cu": "__global__ void fill(int *out) { out[threadIdx.x] = 0; }"})
        plain = self.check("--no-cache")
        timed = self.check("--no-cache", "--timings")
        self.assertEqual((timed.stdout, plain.stderr), (plain.stdout, ""))
        self.assertRegex(timed.stderr, r"[\d.]+ s  \S*a\.cu: parse [\d.]+, evaluate [\d.]+, check")

    def test_help_fits_a_screen(self):
        lines = self.run_bare("--help", status=0).stdout.splitlines()
        self.assertLessEqual(len(lines), 24)
        self.assertLessEqual(max(map(len, lines)), 80)
        self.assertRegex(self.run_bare("--version", status=0).stdout, r"^hetcheck \d+\.\d+\.\d+\n$")

    def test_each_listed_check_is_explained(self):
        lines = self.run_bare("--list-checks", status=0).stdout.splitlines()
        self.assertEqual(len(lines), 11)
        for name, summary in (line.split(maxsplit=1) for line in lines):
            page = self.run_bare("explain", name, status=0).stdout
            self.assertTrue(" ".join(page.split()).startswith(f"{name} {summary.replace('`', '')}"), page)

    def test_doctor_shows_the_command(self):
        self.write({"src/a.cu": '#include "a.h"\n#include <absent.h>\n', "include/a.h": "",
                    ".hetcheck.yml": "flags: -DFROM_FILE"})
        output = self.run_bare("doctor", "--no-sdk", "src/a.cu", status=0).stdout
        self.assertRegex(output, r"CUDA +built-in declarations")
        self.assertRegex(output, r"headers not found +absent.h")
        self.assertRegex(output, r"command +clang .*-xcuda.*-DFROM_FILE -idirafter \S+/include")

    def on_terminal(self, **variables):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run([HETCHECK, "--no-sdk"], cwd=self.root, stdout=theirs, check=False,
                       env={**os.environ, "TERM": "xterm", **variables})
        os.close(theirs)
        return os.read(ours, 4096)

    def test_colour_is_for_terminals(self):
        self.write({"a.cu": FAULTY})
        self.assertIn(b"\x1b[", self.on_terminal(NO_COLOR=""))
        self.assertNotIn(b"\x1b[", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b[", self.check().stdout)

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full:
            done = subprocess.run([HETCHECK], cwd=self.root, stdout=full, stderr=subprocess.PIPE,
                                  check=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"No space left", done.stderr)
