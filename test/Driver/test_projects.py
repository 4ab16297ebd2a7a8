"""Finding files, flags and headers, and what a project can configure."""

import json

from project import BY_MACRO, CORRECT, FAULTY, KERNEL, LAUNCH, Project

MARKER = "NO" + "LINT"


class Trees(Project):
    def test_passes_over_what_is_not_the_projects(self):
        self.write({"a.cu": CORRECT, "plain.cpp": "not even C++", ".hidden/b.cu": FAULTY,
                    "build/CMakeCache.txt": "", "build/c.cu": FAULTY, "third_party/d.cu": FAULTY})
        self.assertEqual(self.statuses(status=0), {
            "a.cu": "checked", "plain.cpp": "skipped", "third_party/d.cu": "skipped"})
        self.assertEqual(self.findings("third_party"), [("third_party/d.cu", 2)])

    def test_takes_the_nearest_header(self):
        source = "#include <lib/share.h>\n" + BY_MACRO
        self.write({"one/src/a.cu": source, "one/include/lib/share.h": "#define SHARE 1",
                    "two/src/a.cu": source, "two/include/lib/share.h": "#define SHARE 2"})
        self.assertEqual(self.findings(), [("two/src/a.cu", 3)])

    def test_prefers_a_shared_folder_to_another_programs_own(self):
        self.write({"apps/one/a.cu": "#include <share.h>\n" + BY_MACRO,
                    "apps/two/share.h": "#define SHARE 2", "Common/share.h": "#define SHARE 1"})
        self.assertEqual(self.findings(), [])

    def test_a_guessed_folder_shadows_no_library(self):
        self.write({"a.cu": "#include <cuda.h>\n#include <fill.cuh>\n" + LAUNCH,
                    "ports/cuda.h": "#error not this one", "ports/fill.cuh": KERNEL % 2})
        self.assertEqual(self.findings("a.cu"), [("ports/fill.cuh", 2)])

    def test_a_shared_header_is_reported_once(self):
        source = '#include "fill.cuh"\n' + LAUNCH
        self.write({"fill.cuh": KERNEL % 2, "a.cu": source, "b.cu": source})
        self.assertEqual(self.findings(), [("fill.cuh", 2)])
        self.assertEqual(len(self.report()["kernels"]), 1)

    def test_a_named_header_is_checked_through_its_includers(self):
        self.write({"include/share.h": "#define SHARE 2", "include/all.h": '#include "share.h"',
                    "src/a.cu": '#include "all.h"\n' + BY_MACRO, "src/other.cu": FAULTY})
        self.assertEqual(self.findings("include/share.h"), [("src/a.cu", 3)])

    def test_a_named_source_of_device_functions_is_checked_through_its_includers(self):
        self.write({"share.cu": "__device__ int share() { return 2; }\n#define SHARE share()",
                    "a.cu": '#include "share.cu"\n' + BY_MACRO, "other.cu": FAULTY})
        self.assertEqual(self.findings("share.cu"), [("a.cu", 3)])

    def test_a_named_source_of_kernels_is_checked_as_in_a_full_run(self):
        self.write({"fill.cu": KERNEL % "SHARE", "other.cu": FAULTY,
                    "a.cu": '#define SHARE 2\n#include "fill.cu"\n' + LAUNCH})
        report = self.report("fill.cu")
        self.assertEqual({file["status"] for file in report["files"]}, {"checked"})
        self.assertEqual([finding["path"] for finding in report["findings"]], ["fill.cu"])

    def test_a_header_that_nothing_includes_is_checked_alone(self):
        self.write({"a.cuh": FAULTY})
        self.assertEqual(self.findings("a.cuh"), [("a.cuh", 2)])

    def test_system_and_third_party_headers_are_not_reported(self):
        self.write({"a.cu": "#include <fill.cuh>\n" + LAUNCH, "lib/fill.cuh": KERNEL % 2,
                    "vendor/fill.cuh": KERNEL % 2})
        self.assertEqual(self.findings("a.cu", "--", "-Ilib"), [("lib/fill.cuh", 2)])
        self.assertEqual(self.findings("a.cu", "--", "-isystem", "lib"), [])
        self.assertEqual(self.findings("a.cu", "--", "-Ivendor"), [])


class Databases(Project):
    def database(self, *entries):
        self.write({"build/compile_commands.json": json.dumps(entries)})

    def test_relative_paths_option_files_duplicates_and_stale_entries(self):
        self.write({"a.cu": "#include <share.h>\n" + BY_MACRO, "b.cu": BY_MACRO,
                    "one/share.h": "#define SHARE 1", "two/share.h": "#define SHARE 2",
                    "build/includes.rsp": "-I../two @includes.rsp"})
        self.database(
            {"directory": ".", "file": "../gone.cu", "command": "nvcc"},
            {"directory": str(self.root / "build"), "file": "../a.cu",
             "command": "nvcc -G --options-file includes.rsp -arch=sm_75 -x cu -c ../a.cu"},
            {"directory": "..", "file": "a.cu", "command": "nvcc -Ione"},
            {"directory": "..", "file": "b.cu", "arguments": ["ccache", "nvcc", "-DSHARE=1"]})
        self.assertEqual(self.findings(), [("a.cu", 3)])
        self.assertEqual(self.findings("-p", "build", "b.cu", "--", "-DSHARE=2"), [("b.cu", 2)])

    def test_a_file_with_no_entry_borrows_flags(self):
        self.write({"a.cu": CORRECT, "alone.cuh": BY_MACRO})
        self.database({"directory": "..", "file": "a.cu", "command": "nvcc -DSHARE=2"})
        self.assertEqual(self.findings("alone.cuh"), [("alone.cuh", 2)])

    def test_a_bad_database_is_named(self):
        for text, message in [("[{", "not valid JSON"), ("{}", "expected an array"),
                              ("[{}]", "entry 1"), ("[" * 100000, "nested deeper")]:
            self.write({"a.cu": CORRECT, "compile_commands.json": text})
            self.assert_refused([], f"compile_commands.json: {message}")


class Configuration(Project):
    def test_the_nearest_file_holds(self):
        self.write({".hetcheck.yml": "flags: [-include, share.h]", "share.h": "#define SHARE 2",
                    "src/a.cu": BY_MACRO,
                    "old/.hetcheck.yml": "checks: -overlapping-write", "old/b.cu": FAULTY})
        self.assertEqual(self.findings(), [("src/a.cu", 2)])
        self.assertEqual(self.findings(cwd="src"), [("a.cu", 2)])
        self.assertEqual(self.findings("--checks=*", "old"), [("old/b.cu", 2)])

    def test_excludes_hold_for_named_files_and_for_headers(self):
        self.write({".hetcheck.yml": "exclude: old", "old/.hetcheck.yml": "[",
                    "old/fill.cuh": KERNEL % 2, "old/b.cu": FAULTY,
                    "a.cu": '#include "old/fill.cuh"\n' + LAUNCH})
        self.assertEqual(self.findings("a.cu", "old/b.cu"), [])

    def test_sizes_of_a_named_kernel(self):
        for block, expected in [(1, []), (2, [("a.cu", 2)])]:
            self.write({"a.cu": KERNEL % 2,
                        ".hetcheck.yml": f"kernels:\n  fill: {{block: {block}, grid: 1}}"})
            self.assertEqual(self.findings(), expected)

    def test_a_wrapper_can_be_a_barrier(self):
        self.write({"a.cu": """__device__ void meet() {}
            __global__ void fill(int *out) {
              if (threadIdx.x == 0) out[0] = 1;
              meet();
              if (threadIdx.x == 1) out[0] = 2;
            }
            """ + LAUNCH})
        self.assertEqual(len(self.findings()), 1)
        self.write({".hetcheck.yml": "wrappers: {meet: barrier}"})
        self.assertEqual(self.findings(), [])

    def test_a_wrapper_can_wait_for_its_stream(self):
        self.write({"a.cu": """void finish(int, cudaStream_t) {}
            __global__ void set(int *out) { *out = 1; }
            int main() {
              int *out;
              cudaStream_t stream;
              cudaStreamCreate(&stream);
              cudaMallocManaged(&out, sizeof(int));
              set<<<1, 1, 0, stream>>>(out);
              finish(0, stream);
              return *out;
            }
            """})
        self.assertEqual(len(self.findings()), 1)
        self.write({".hetcheck.yml": "wrappers: {finish: {waits-for-stream: 2}}"})
        self.assertEqual(self.findings(), [])

    def test_a_mistake_is_named(self):
        self.write({"a.cu": CORRECT, ".hetcheck.yml": "\ncheck: warp-mask"})
        self.assert_refused([], ".hetcheck.yml:2: unknown key 'check'; did you mean 'checks'?")

    def test_comments_suppress_and_stale_ones_are_listed(self):
        comment = f"x; // {MARKER}(overlapping-write)\n"
        self.write({"a.cu": FAULTY.replace("x;\n", comment),
                    "b.cu": CORRECT.replace("x;\n", comment)})
        self.assertIn("No findings, 1 suppressed.", self.check(status=0).stdout)
        self.assertEqual(self.findings("--unused-suppressions", status=1), [("b.cu", 2)])
        self.check("--unused-suppressions", "--checks=warp-mask", status=0)
