"""What a user is told to do next: the summary, init, explain, and the gate on coverage."""

import json
import os
import pty
import re
import resource
import subprocess

from project import CORRECT, FAULTY, HETCHECK, Project

PITCHED = """__global__ void clear(float *image, int width, int pitch) {
  if (threadIdx.x < width) image[blockIdx.x * pitch + threadIdx.x] = blockIdx.x;
}
void start(float *image, int width, int pitch) { clear<<<4, 64>>>(image, width, pitch); }
"""
NEEDS_HEADER = """#include "tuning.h"
__global__ void %s(int *out) { out[threadIdx.x] = scramble(out, threadIdx.x); }
"""
FORTRAN = "attributes(global) subroutine scale(a)\nend subroutine\n"


class Summary(Project):
    def test_the_costliest_cause_comes_first_and_its_setting_works(self):
        self.write({"a.cu": PITCHED, "b.cu": NEEDS_HEADER % "one", "c.cu": NEEDS_HEADER % "two"})
        text = self.check(status=0).stdout
        causes = re.findall(r"^(\d) kernels? not decided because (.*?):", text, re.MULTILINE)
        self.assertEqual(causes, [("2", "'tuning.h' was not found"), ("1", "the proof has conditions")])
        self.write({".hetcheck.yml": re.findall(r"in .hetcheck.yml:  (.*)", text)[1]})
        self.assertEqual(self.report("a.cu")["kernels"][0]["status"], "proved")

    def test_kernels_with_one_name_are_told_apart(self):
        self.write({"a.c": "void run(int *a) {\n" + 2 * "#pragma omp target map(a[:1])\na[0] = 1;\n" + "}\n"})
        self.assertEqual([(kernel["name"], kernel["label"]) for kernel in self.report()["kernels"]],
                         [("run", "run (line 2)"), ("run", "run (line 4)")])

    def test_kernels_are_told_apart_from_any_folder(self):
        twice = "void run(int *a) {\n" + 2 * "#pragma omp target map(a[:1])\na[0] = 1;\n" + "}\n"
        self.write({"a/x.c": twice, "b/x.c": twice, "c/x.c": twice})
        self.assertEqual([kernel.get("label") for kernel in self.report("..", cwd="a")["kernels"]],
                         3 * ["run (line 2)", "run (line 4)"])

    def test_memory_has_the_programs_name_and_an_ordering_fault_a_timeline(self):
        self.write({"a.cu": """struct Image { int *pixels; };
int *pinned(int bytes) { void *ptr; cudaMallocHost(&ptr, bytes); return (int *)ptr; }
int first(const int *device, cudaStream_t upload) {
  Image image;
  image.pixels = pinned(64);
  cudaMemcpyAsync(image.pixels, device, 64, cudaMemcpyDeviceToHost, upload);
  return image.pixels[0];
}
"""})
        (finding,) = self.report()["findings"]
        self.assertIn("the host reads 'image.pixels'", finding["message"])
        self.assertRegex(finding["picture"], r"6 \| +\| cudaMemcpyAsync writes .*\n +7 \| reads .*may still run")

    def test_explain_has_no_markdown_and_knows_the_statuses(self):
        for name in ("missing-wait", "rect-geometry", "proved", "not-analysed", "partial", "possible"):
            page = self.run_bare("explain", name, status=0).stdout
            self.assertTrue(page.startswith(name + "\n"), page)
            self.assertNotRegex(page, r"`|\]\(\S+\.md|\n#|\|---")

    def test_github_is_told_of_its_cap(self):
        self.write({f"a{number}.cu": FAULTY for number in range(11)})
        self.assertIn("::notice title=hetcheck::GitHub shows only 10 of these 11 errors",
                      self.check("--format=github").stdout)
        self.assertNotIn("::notice", self.check("--format=github", "a1.cu").stdout)


class Init(Project):
    def test_it_writes_a_configuration_that_changes_nothing_and_overwrites_nothing(self):
        self.write({"src/a.cu": '#include "sizes.h"\n' + PITCHED, "include/sizes.h": ""})
        before = self.report()
        said = self.run_bare("init", "--no-sdk", status=0, stdin=subprocess.DEVNULL).stdout
        self.assertIn("--write-baseline", said)
        self.assertIn("id: hetcheck", said)
        self.assertEqual({path.name for path in self.root.iterdir()}, {".hetcheck.yml", "src", "include"})
        written = (self.root / ".hetcheck.yml").read_text()
        self.assertIn("# flags: [-Iinclude]", written)
        self.assertIn("# kernels: {clear: {assume: [", written)
        self.assertEqual(self.report(), before)
        self.write({".hetcheck.yml": "checks: [-warp-mask]\n"})
        self.assertIn("left as it is", self.run_bare("init", "--no-sdk", status=0).stdout)
        self.assertEqual((self.root / ".hetcheck.yml").read_text(), "checks: [-warp-mask]\n")
        self.assert_refused(["init", "src/a.cu"], "not a folder")

    def test_at_a_terminal_it_asks(self):
        self.write({"a.cu": FAULTY})
        ours, theirs = pty.openpty()
        os.write(ours, b"y\ny\n")
        subprocess.run([HETCHECK, "init", "--no-sdk"], cwd=self.root, stdin=theirs, stdout=theirs,
                       check=True, timeout=300)
        os.close(ours)
        os.close(theirs)
        self.assertIn("args: [--baseline, hetcheck-baseline.json]",
                      (self.root / ".pre-commit-config.yaml").read_text())
        self.check("--strict", "--baseline", "hetcheck-baseline.json", status=0)


class Gate(Project):
    def gate(self, status):
        return self.check("--strict", "--baseline", "baseline.json", status=status).stdout

    def setUp(self):
        super().setUp()
        self.write({"a.cu": CORRECT, "b.cu": NEEDS_HEADER % "one", "old.cuf": FORTRAN})
        self.check("--strict", status=1)
        self.check("--write-baseline", "baseline.json", status=0)

    def test_todays_gaps_pass_wherever_their_lines_move(self):
        self.gate(0)
        self.write({"old.cuf": "\n\n" + FORTRAN})
        (self.root / "a.cu").unlink()
        self.gate(0)

    def test_a_lost_proof_fails(self):
        self.write({"a.cu": CORRECT.replace("threadIdx.x / 1", "out[64 + threadIdx.x]")})
        self.assertIn("error: kernel fill is proved in the baseline, and now is inconclusive", self.gate(1))
        self.check("--baseline", "baseline.json", status=0)

    def test_a_new_gap_fails(self):
        self.write({"c.cu": NEEDS_HEADER % "two"})
        self.assertIn("c.cu: error: partly checked", self.gate(1))
        (self.root / "c.cu").unlink()
        self.write({"old.cuf": FORTRAN + FORTRAN})
        self.assertIn("is not analysed", self.gate(1))

    def test_a_baseline_of_findings_alone_accepts_no_gap(self):
        self.write({"baseline.json": '{"version": 1, "findings": []}'})
        self.gate(1)


class Limits(Project):
    def limited(self, kind, value, *arguments, status):
        return self.check(*arguments, status=status, preexec_fn=lambda: resource.setrlimit(kind, (value, value)))

    def test_a_cache_that_may_not_grow_costs_only_time(self):
        self.write({"a.cu": FAULTY})
        done = self.limited(resource.RLIMIT_FSIZE, 100, "--cache-dir", "../cache", status=1)
        self.assertEqual(done.stdout, self.check().stdout)

    def test_running_out_of_address_space_says_so(self):
        if b"__asan_init" in subprocess.check_output(["nm", "-D", HETCHECK]):
            self.skipTest("AddressSanitizer reserves terabytes")
        self.write({"a.cu": FAULTY})
        done = self.limited(resource.RLIMIT_AS, 450 << 20, "--no-cache", status=2)
        self.assertIn("out of address space (ulimit -v is 450 MiB)", done.stdout + done.stderr)

    def test_merge_keeps_a_name_that_is_not_utf8(self):
        self.write({os.fsdecode(b"gr\xf6\xdfe.cu"): FAULTY})
        self.check("--format=json", "-o", "part.json", status=1)
        for form in ("text", "sarif"):
            merged = self.run_bare("merge", "--format", form, "part.json", status=1).stdout
            self.assertEqual(merged, self.check("--format", form).stdout)
        self.assertIn("gr%F6%DFe.cu", json.dumps(json.loads(merged)))
