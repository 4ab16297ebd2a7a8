"""--fix and --diff as a user meets them. test/repairs has the edits themselves."""

import codecs
import json
import subprocess

from project import Project

FLIP = """__global__ void flip(int *data) {
\t__shared__ int tile[64];
\ttile[threadIdx.x] = data[threadIdx.x];
%s\tdata[threadIdx.x] = tile[63 - threadIdx.x];
}
void start(int *data) { flip<<<1, 64>>>(data); }
"""
RACY = FLIP % ""
MENDED = FLIP % "\t__syncthreads();\n"
HELPER = """__device__ inline void mirror(int *tile, int *data, int last) {
  tile[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = tile[last - threadIdx.x];
}
"""
SPLIT = """__global__ void ramp(int *out, int width, int height) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < width * height) out[i] = i % width + 1000 * (i / height);
}
void start(int *out) { ramp<<<15, 64>>>(out, 40, 24); }
"""
OPENED = """#define FIRST_HALF out[threadIdx.x] = 0; if (threadIdx.x < 16)
__global__ void half(int *out) {
  FIRST_HALF
    %s;
}
void start(int *out) { half<<<1, 32>>>(out); }
"""
USER = """#include "mirror.cuh"
__global__ void %s(int *data) {
  __shared__ int tile[128];
  %s;
}
void start_%s(int *data) { %s<<<1, 128>>>(data); }
"""


def user(name, call):
    return USER % (name, call, name, name)


class Repairs(Project):
    def text(self, name="a.cu"):
        return (self.root / name).read_text()

    def test_a_check_shows_the_repair_and_changes_nothing(self):
        self.write({"a.cu": RACY})
        self.assertIn("a.cu:4: fix: add __syncthreads()\n    4 +     __syncthreads();\n",
                      self.check(status=1).stdout)
        edit = {"path": "a.cu", "line": 4, "column": 1, "endLine": 4, "endColumn": 1,
                "text": "\t__syncthreads();\n"}
        self.assertEqual(self.report()["findings"][0]["fix"],
                         {"description": "add __syncthreads()", "verified": True, "edits": [edit]})
        self.assertNotIn("fix", self.report("--no-repairs")["findings"][0])
        self.assertEqual(self.text(), RACY)

    def test_sarif_has_the_repair_and_the_way_to_the_fault_after_a_merge_too(self):
        self.write({"a.cu": RACY})
        self.check("--format=json", "-o", "part.json")
        for log in self.check("--format=sarif"), self.run_bare("merge", "--format=sarif", "part.json", status=1):
            (result,) = json.loads(log.stdout)["runs"][0]["results"]
            (replacement,) = result["fixes"][0]["artifactChanges"][0]["replacements"]
            self.assertEqual(replacement["insertedContent"], {"text": "\t__syncthreads();\n"})
            steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
            lines = [step["location"]["physicalLocation"]["region"]["startLine"] for step in steps]
            self.assertEqual(lines, [6, 3, 4])

    def test_fix_keeps_encoding_line_ends_and_mode(self):
        forms = {
            "crlf.cu": lambda text: text.replace("\n", "\r\n").encode(),
            "mark.cu": lambda text: codecs.BOM_UTF8 + text.encode(),
            "latin.cu": lambda text: ("// Größe\n" + text).encode("latin-1"),
            "little.cu": lambda text: codecs.BOM_UTF16_LE + ("// 𝑥\n" + text).encode("utf-16-le"),
            "big.cu": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
            "padded.cu": lambda text: text.rstrip().encode() + b"\0\0",
        }
        self.write({name: form(RACY) for name, form in forms.items()})
        (self.root / "crlf.cu").chmod(0o750)
        self.assertIn("No findings, 6 fixed.", self.check("--fix", status=0).stdout)
        self.assertIn("No findings. ", self.check("--fix", status=0).stdout)
        self.assertEqual({path.name: path.read_bytes() for path in self.root.iterdir()},
                         {name: form(MENDED) for name, form in forms.items()})
        self.assertEqual((self.root / "crlf.cu").stat().st_mode & 0o777, 0o750)

    def test_the_patch_is_what_fix_would_do(self):
        self.write({"my src/a.cu": RACY, "b.cu": codecs.BOM_UTF8 + RACY.replace("\n", "\r\n").encode()})
        self.commit()
        self.check("--diff", "-o", "../mend.patch", status=1)
        self.assertEqual(self.text("my src/a.cu"), RACY)
        subprocess.run(["git", "apply", "../mend.patch"], cwd=self.root, check=True, capture_output=True)
        self.assertEqual(self.text("my src/a.cu"), MENDED)
        self.assertEqual(self.check("--diff", status=0).stdout, "")

    def test_a_header_is_tried_in_sources_that_were_not_named(self):
        self.write({"mirror.cuh": HELPER, "a.cu": user("all", "mirror(tile, data, 127)")})
        self.commit()
        self.assertTrue(self.report("a.cu")["findings"][0]["fix"]["verified"])
        self.write({"b.cu": user("one", "if (threadIdx.x == 0) mirror(tile, data, 0)")})
        (finding,) = self.report("--fix", "a.cu", status=1)["findings"]
        self.assertNotIn("fix", finding)
        self.assertEqual(self.text("mirror.cuh"), HELPER)

    def test_a_header_is_left_alone_if_an_includer_cannot_be_tried(self):
        self.write({"mirror.cuh": HELPER, "a.cu": user("all", "mirror(tile, data, 127)"),
                    "more/b.cu": user("one", "if (threadIdx.x == 0) mirror(tile, data, 0)"),
                    "more/.hetcheck.yml": "flags: ["})
        self.commit()
        (finding,) = self.report("--fix", "a.cu", status=1)["findings"]
        self.assertFalse(finding["fix"]["verified"])
        self.assertIn(".hetcheck.yml", finding["fix"]["reason"])
        self.assertEqual(self.text("mirror.cuh"), HELPER)

    def test_one_of_two_meanings_is_only_suggested(self):
        self.write({"a.cu": SPLIT})
        self.assertIn("suggestion: use 'width' for both", self.check("--fix", status=1).stdout)
        self.assertIn("another repair", self.report()["findings"][0]["fix"]["reason"])
        self.assertEqual(self.text(), SPLIT)

    def test_what_is_hidden_or_left_out_is_not_edited(self):
        files = {"quiet.cu": RACY.replace("x];\n}", "x]; // NOLINT\n}"), "known.cu": RACY,
                 "vendor/mirror.cuh": HELPER,
                 "a.cu": user("all", "mirror(tile, data, 127)").replace('"m', '"vendor/m')}
        self.write(files)
        self.check("--write-baseline", "../baseline.json", "known.cu", status=0)
        self.check("--fix", "--baseline", "../baseline.json", status=0)
        self.assertEqual({name: self.text(name) for name in files}, files)

    def test_no_file_changes_unless_all_can(self):
        self.write({"a.cu": RACY, "b.cu": RACY})
        (self.root / "b.cu").chmod(0o444)
        self.assert_refused(["--no-sdk", "--fix"], "b.cu: it is read-only; no file was changed")
        self.assertEqual([self.text(path.name) for path in self.root.iterdir()], [RACY, RACY])

    def test_a_link_stays_one_and_diff_wins_over_fix(self):
        self.write({"real/a.cu": RACY})
        (self.root / "link.cu").symlink_to("real/a.cu")
        self.check("--diff", "--fix", "link.cu", status=1)
        self.assertEqual(self.text("real/a.cu"), RACY)
        self.check("--fix", "link.cu", status=0)
        self.assertTrue((self.root / "link.cu").is_symlink())
        self.assertEqual(self.text("real/a.cu"), MENDED)

    def test_a_statement_that_starts_inside_a_macro_keeps_its_finding(self):
        self.write({"a.cu": OPENED % "__syncthreads()"})
        self.check(status=1)
        self.write({"a.cu": OPENED % "out[threadIdx.x] = 1"})
        self.check(status=0)

    def test_options_that_cannot_go_together(self):
        self.assert_refused(["--diff", "--format=json"], "takes no --format")
        self.assert_refused(["--fix", "--write-baseline=b.json"], "would hide")
        self.assert_refused(["merge", "--fix", "a.json"], "no other command")
