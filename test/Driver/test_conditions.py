"""Conditions that a proof rests on, and findings that share one cause."""

import json

from project import Project

ROWS = """__global__ void fill(int *out, int width, int pitch) {
  if (threadIdx.x < width) out[blockIdx.x * pitch + threadIdx.x] = blockIdx.x;
}
"""
FREE = ROWS + "void start(int *out, int w, int p) { fill<<<8, 64>>>(out, w, p); }\n"
SCATTER = """__global__ void fill(int *out, const int *order) { out[order[threadIdx.x]] = threadIdx.x; }
void start(int *out, const int *order) { fill<<<1, 64>>>(out, order); }
"""
WARP_SUM = """__global__ void sum(int *out) {
  __shared__ int s[64];
  const int t = threadIdx.x;
  s[t] = t;
  __syncthreads();
  if (t < 32) {
    s[t] += s[t + 16];
    s[t] += s[t + 8];
    s[t] += s[t + 4];
    s[t] += s[t + 2];
  }
  if (t == 0) *out = s[0];
}
void start(int *out) { sum<<<1, 64>>>(out); }
"""


class Stated(Project):
    def kernel(self, source, *conditions):
        assume = f"kernels:\n  fill: {{assume: {json.dumps(conditions)}}}\n" if conditions else ""
        self.write({"a.cu": source, ".hetcheck.yml": "version: 1\n" + assume})
        report = self.report("--possible")
        (kernel,) = report["kernels"]
        return kernel, report["findings"]

    def test_stating_what_a_proof_lists_completes_it(self):
        for source, listed in ((FREE, ["pitch >= width"]), (SCATTER, ["distinct(order)"])):
            kernel, findings = self.kernel(source)
            self.assertEqual((kernel["status"], kernel["provedIf"]), ("inconclusive", listed))
            self.assertIn(f"unless {listed[0]}", findings[0]["message"])
            kernel, findings = self.kernel(source, *listed)
            self.assertEqual((kernel["status"], findings), ("proved", []))

    def test_a_stronger_condition_will_do_and_a_weaker_will_not(self):
        self.assertEqual(self.kernel(FREE, "2 * width <= pitch")[0]["status"], "proved")
        self.assertEqual(self.kernel(FREE, "2 * pitch >= width")[0]["status"], "inconclusive")

    def test_a_launch_that_breaks_the_condition_is_not_proved(self):
        source = ROWS + "void start(int *out) { fill<<<8, 64>>>(out, 64, 32); }\n"
        kernel, findings = self.kernel(source, "pitch >= width")
        self.assertEqual((kernel["status"], findings[0]["confidence"]), ("faulty", "certain"))

    def test_a_misspelt_condition_is_named(self):
        kernel, _ = self.kernel(FREE, "pich >= width")
        self.assertEqual(kernel["provedIf"], ["pitch >= width"])
        self.assertIn("'pich >= width' means nothing", kernel["reason"])

    def test_an_assertion_states_it_too(self):
        source = FREE.replace("{\n", "{\n  assert(pitch >= width);\n", 1)
        self.assertEqual(self.kernel("#include <cassert>\n" + source)[0]["status"], "proved")


class Groups(Project):
    def setUp(self):
        super().setUp()
        self.write({"a.cu": WARP_SUM})

    def test_one_fault_is_one_finding(self):
        (finding,) = self.report()["findings"]
        others = [note for note in finding["notes"] if note["message"].startswith("also: ")]
        self.assertGreater(len(others), 0)
        self.assertEqual(len(finding["members"]), len(others))

    def test_a_baseline_holds_when_the_first_member_is_mended(self):
        self.check("--write-baseline", "known.json")
        self.check("--baseline", "known.json", status=0)
        self.write({"a.cu": WARP_SUM.replace("    s[t] += s[t + 16];\n", "")})
        self.check(status=1)
        self.check("--baseline", "known.json", status=0)

    def test_comments_on_every_member_hide_the_group_and_are_all_used(self):
        (finding,) = self.report()["findings"]
        lines = WARP_SUM.splitlines()
        others = [note for note in finding["notes"] if note["message"].startswith("also: ")]
        for line in {place["line"] for place in [finding, *others]}:
            lines[line - 1] += " // NOLINT(read-write-race)"
        self.write({"a.cu": "\n".join(lines)})
        self.check("--unused-suppressions", status=0)
