"""Programs of several files: which files are linked, and what a run on some of them reports."""

import json

from project import Project

# Races if `pitch` is below 64. With no caller in sight that is a condition, and no finding.
LIBRARY = """#include "fill.h"
__global__ void fill(int *out, int pitch) { out[blockIdx.x * pitch + threadIdx.x] = threadIdx.x; }
void fillAll(int pitch) {
  int *out;
  cudaMalloc(&out, 1024);
  fill<<<2, 64>>>(out, pitch);
}
"""
HEADER = "void fillAll(int pitch);\n"
COSTLY = ("__global__ void warm(float *out) { float x = 1;" + " x *= x + 2;" * 4000 + " }\n"
          "void warmUp() { warm<<<1, 1>>>(nullptr); }\n")
RACE = ("lib/fill.cu", 2)


def main_with(pitch):
    return f'#include "fill.h"\nint main() {{ fillAll({pitch}); }}\n'


def table_of(tokens):
    return "static const int table[] = {" + "0," * (tokens // 2) + "};\n"


def program_in(folder, pitch, step):
    """Its files have the names of every other such program's."""
    return {
        f"{folder}/main.cpp": f"void fillAll(int);\nint main() {{ fillAll({pitch}); }}\n",
        f"{folder}/fill.cu": LIBRARY.replace('#include "fill.h"', "").replace(
            "* pitch", f"* {step} * pitch"),
    }


class Linking(Project):
    def library(self, **mains):
        self.write({"lib/fill.cu": LIBRARY, "lib/fill.h": HEADER})
        self.write({f"{name}/main.cpp": main_with(pitch) for name, pitch in mains.items()})
        self.commit()

    def kernels(self, *arguments):
        return {k["path"]: k["status"] for k in self.report(*arguments)["kernels"]}

    def test_real_launches_replace_free_sizes(self):
        self.library()
        self.assertEqual(self.kernels(), {"lib/fill.cu": "inconclusive"})
        self.write({"app/main.cpp": main_with(64)})
        self.assertEqual(self.kernels(), {"lib/fill.cu": "proved"})
        self.assertEqual(self.report("--possible")["findings"], [])
        self.write({"tool/main.cpp": main_with(32)})
        self.assertEqual(self.kernels(), {"lib/fill.cu": "faulty"})

    def test_a_source_that_only_another_configuration_includes_is_linked(self):
        source = '#include "place.h"\n__device__ int place() { return threadIdx.x / %d; }\n'
        self.write({"place.h": '__device__ int place();\n#if INLINE > 0\n#include "place.cu"\n#endif\n',
                    "fill.cu": '#include "place.h"\n'
                               "__global__ void fill(int *out) { out[place()] = threadIdx.x; }\n"
                               "void run(int *out) { fill<<<1, 64>>>(out); }\n"})
        for share, status in [(1, "proved"), (2, "faulty")]:
            self.write({"place.cu": source % share})
            self.assertEqual(self.kernels("fill.cu"), {"fill.cu": status})

    def test_costly_kernels_do_not_keep_main_from_the_host_code_after_them(self):
        launches = "".join(f" warm<<<1, {threads}>>>(out);" for threads in range(1, 60))
        library = f"""#include <cstdlib>
            __global__ void warm(float *out) {{ float x = 1; {" x *= x + 2;" * 4000} out[threadIdx.x] = x; }}
            void compute(float *out) {{ {launches} }}
            float first(const float *out) {{
              float *values = (float *)malloc(256);
              %s
              return values[0]; }}"""
        self.write({"main.cu": """void compute(float *); float first(const float *);
            int main() { float *out; cudaMalloc(&out, 256); compute(out); return first(out); }"""})
        self.write({"library.cu": library % ""})
        self.assertEqual(self.findings("main.cu"), [("library.cu", 7)])
        self.write({"library.cu": library % "cudaMemcpy(values, out, 256, cudaMemcpyDeviceToHost);"})
        self.assertEqual(self.findings("main.cu"), [])

    def test_a_helper_is_followed_if_it_lacks_no_more_than_its_caller(self):
        self.library()
        self.write({"app/shape.h": "int pitchOf();\nconstexpr int Levels = LEVELS;\n",
                    "app/shape.cpp": '#include "shape.h"\nint pitchOf() { return Levels < 0 ? 16 : 32; }\n',
                    "app/main.cpp": '#include "fill.h"\n#include "shape.h"\n'
                                    "int main() { fillAll(pitchOf()); return Levels; }\n"})
        self.assertEqual(self.kernels(), {"lib/fill.cu": "faulty"})

    def test_a_call_that_is_not_followed_keeps_the_free_sizes(self):
        self.library(app=64)
        self.write({"tool/main.cpp": '#include "fill.h"\nvoid later(void (*)(int));\n'
                                     "int main() { later(fillAll); }\n"})
        self.assertEqual(self.kernels(), {"lib/fill.cu": "inconclusive"})

    def test_a_fault_that_no_followed_call_has_is_only_possible(self):
        self.write({
            "lib/fill.h": HEADER + "void warmUp();\n",
            "lib/fill.cu": COSTLY + """__global__ void fill(int *out, int n) {
                  out[blockIdx.y * n + blockIdx.x * 32 + threadIdx.x] = threadIdx.x; }
                void fillAll(int n) {
                  int *out; cudaMalloc(&out, 1 << 20);
                  fill<<<dim3((n + 31) / 32, 2), 32>>>(out, n); }"""})
        self.commit()
        self.assertEqual(self.kernels(), {"lib/fill.cu": "faulty"})
        for first, confidence in [(64, "possible"), (48, "certain")]:
            self.write({"app/main.cpp": f'#include "fill.h"\nint main() {{ fillAll({first});'
                                        + " warmUp();" * 30 + " fillAll(96); }\n"})
            findings = self.report("--possible")["findings"]
            self.assertEqual([finding["confidence"] for finding in findings], [confidence])

    def test_a_caller_that_fails_leaves_a_gap(self):
        self.library()
        doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60))
        self.write({"app/main.cpp": f"#define M0\n{doubling}M60\n{main_with(32)}"})
        gaps = self.report("--time-limit=2", "lib/fill.cu")["gaps"]
        self.assertEqual([gap["path"] for gap in gaps], ["app/main.cpp"])

    def test_past_the_limit_of_steps_the_host_is_followed_and_kernels_keep_free_sizes(self):
        self.write({
            "lib/fill.cu": LIBRARY + COSTLY,
            "lib/fill.h": HEADER + "void warmUp();\n",
            "app/main.cpp": '#include "fill.h"\n#include <cstdlib>\nint main() {\n'
            "  int *result = (int *)malloc(1024);\n  fillAll(64);\n"
            + "  warmUp();\n" * 30 + "  fillAll(8);\n  return result[0];\n}\n",
        })
        self.commit()
        report = self.report()
        self.assertEqual({k["name"]: k["status"] for k in report["kernels"]}["fill"], "inconclusive")
        self.assertEqual([f["check"] for f in report["findings"]], ["missing-copy-back"])

    def test_a_finding_shows_the_way_through_the_files(self):
        self.library(app=32)
        (finding,) = self.report()["findings"]
        self.assertIn(("app/main.cpp", 2), [(n["path"], n["line"]) for n in finding["notes"]])

    def test_programs_with_the_same_names_are_kept_apart(self):
        self.write(program_in("one", 64, 1) | program_in("two", 32, 2) | program_in("three", 32, 1))
        self.write({"four/main.cpp": program_in("four", 1, 1)["four/main.cpp"]})
        self.commit()
        self.assertEqual(self.kernels(), {"one/fill.cu": "proved", "two/fill.cu": "proved",
                                          "three/fill.cu": "faulty"})

    def test_a_variable_of_its_own_does_not_make_a_program_a_caller(self):
        other = "%s int count;\n__global__ void k() {}\nint main() { k<<<1, count>>>(); }\n"
        self.write({"lib/fill.cu": "int count = 4;\n" + LIBRARY, "lib/fill.h": HEADER,
                    "own/main.cu": other % "", "user/main.cu": other % "extern"})
        self.commit()
        self.assertEqual(set(self.statuses("lib/fill.cu")), {"lib/fill.cu"})
        timings = self.check("--timings", "--no-cache", "lib/fill.cu").stderr
        self.assertIn("user/main.cu", timings)
        self.assertNotIn("own/main.cu", timings)

    def test_a_target_says_which_of_two_definitions_is_meant(self):
        self.write({"main.cpp": main_with(32), "fill.h": HEADER, "narrow.cu": LIBRARY,
                    "wide.cu": LIBRARY.replace("* pitch", "* 2 * pitch")})
        self.assertEqual(self.findings(), [], "neither is linked")
        for name, expected in (("wide.cu", []), ("narrow.cu", [("narrow.cu", 2)])):
            self.write({"CMakeLists.txt": f"add_library(fill {name})\nadd_executable(app main.cpp)\n"
                                          "target_link_libraries(app fill)\n"})
            self.assertEqual(self.findings(), expected)

    def test_one_main_is_a_program_with_each_back_end(self):
        self.write({"driver/main.cpp": main_with(32), "driver/fill.h": HEADER, "old/fill.cu": LIBRARY,
                    "new/fill.cu": LIBRARY.replace("* pitch", "* 2 * pitch")})
        self.commit()
        self.assertEqual(self.kernels(), {"old/fill.cu": "faulty", "new/fill.cu": "proved"})

    def switched_back_ends(self):
        self.write({"main.cpp": """#if defined(WITH_OLD)
            #include "old/fill.h"
            #elif defined(WITH_NEW)
            #include "new/fill.h"
            #else
            void fillAll(int) {}
            #endif
            int main() { fillAll(32); }""", "old/fill.h": HEADER, "new/fill.h": HEADER,
                    "old/fill.cu": LIBRARY, "new/fill.cu": LIBRARY.replace("* pitch", "* 2 * pitch")})
        self.commit()

    def test_a_macro_that_brings_in_a_back_end_makes_a_program(self):
        self.switched_back_ends()
        self.assertEqual(self.kernels(), {"old/fill.cu": "faulty", "new/fill.cu": "proved"})
        self.assertEqual(self.findings("old/fill.cu"), [("old/fill.cu", 2)])
        self.assertIn("built with -DWITH_OLD", self.check("old/fill.cu").stdout)

    def test_an_option_of_a_header_with_device_code_is_no_back_end(self):
        self.write({
            "meter.h": "// Only some builds generate this.\n",
            "harness.h": """#include <sycl/sycl.hpp>
                #ifdef WITH_METER
                #include "meter.h"
                #endif
                inline void finish() { sycl::queue().single_task([] {}).wait(); }""",
            "app.cpp": '#include "harness.h"\nint main() { finish(); }'})
        self.assertEqual(self.check("--timings", "app.cpp").stderr.count("evaluate"), 1)

    def test_a_stated_macro_chooses_the_back_end(self):
        self.switched_back_ends()
        self.assertEqual(self.findings("--", "-DWITH_NEW"), [])
        self.assertEqual(self.findings("--", "-UWITH_OLD"), [])

    def test_the_source_of_a_module_stands_for_its_host(self):
        self.write({"fill.cu": 'extern "C" __global__ void fill(int *out, int pitch) {\n'
                               "  out[blockIdx.x * pitch + threadIdx.x] = threadIdx.x;\n}\n",
                    "main.cpp": """#include <cuda.h>
                    int main() {
                      CUmodule module; CUfunction fill; CUdeviceptr out; int pitch = 32;
                      cuModuleLoad(&module, "fill.ptx");
                      cuModuleGetFunction(&fill, module, "fill");
                      cuMemAlloc(&out, 1024);
                      void *arguments[] = {&out, &pitch};
                      cuLaunchKernel(fill, 2, 1, 1, 64, 1, 1, 0, 0, arguments, 0);
                    }"""})
        self.commit()
        self.assertEqual(self.findings("fill.cu"), [("fill.cu", 2)])

    def test_a_missing_library_cannot_change_the_programs_globals(self):
        source = """#include <archive.h>
            float *field;
            __global__ void fill(float *out) { out[threadIdx.x] = 1; }
            int main() {
              cudaMallocManaged(&field, 128);
              if (archive_open("log") != 0) return 1;
              fill<<<1, 64>>>(field);
            }"""
        self.write({"main.cu": source.replace("archive.h", "no-such-archive.h")})
        self.assertEqual([f["check"] for f in self.report()["findings"]], ["out-of-bounds"])
        # One of the project's own may allocate the field anew.
        self.write({"log.cpp": "int archive_open(const char *) { return 0; }\n"})
        self.assertEqual(self.report()["findings"], [])

    def test_sources_that_lay_a_struct_out_differently_are_not_linked(self):
        self.write({
            "job.h": "struct Job {\n#ifdef WIDE\nint pad;\n#endif\nint pitch; };\nvoid run(Job *);",
            "main.cpp": '#define WIDE\n#include "job.h"\nint main() { Job job{32, 64}; run(&job); }',
            "fill.cu": LIBRARY.replace("fill.h", "job.h") + "void run(Job *j) { fillAll(j->pitch); }"})
        self.assertEqual(self.findings(), [])

    def test_any_file_of_a_program_stands_for_it(self):
        self.library(good=64)
        self.write({"bad/main.cpp": '#include "fill.h"\n#include "pitch.h"\n'
                                    "int main() { fillAll(pitch()); }\n",
                    "bad/pitch.h": "int pitch();", "bad/pitch.cpp": "int pitch() { return 32; }"})
        for path in (".", "lib", "lib/fill.cu", "lib/fill.h", "bad/main.cpp", "bad/pitch.cpp",
                     "bad/pitch.h"):
            self.assertEqual(self.findings(path), [RACE], path)
        self.assertEqual(self.findings("good/main.cpp"), [])

    def test_changed_since_checks_the_programs_that_an_edit_reaches(self):
        self.library(good=64, bad=32)
        self.git("branch", "base")
        self.write({"good/main.cpp": main_with(64) + "int unused;\n"})
        self.assertEqual(self.findings("--changed-since=base"), [])
        self.write({"lib/fill.cu": LIBRARY + "int unused;\n"})
        self.assertEqual(self.findings("--changed-since=base"), [RACE])

    def test_shards_keep_a_program_together(self):
        self.write(program_in("one", 64, 1) | program_in("two", 32, 2) | program_in("three", 32, 1))
        self.commit()
        for index in (1, 2):
            self.check("--format=json", f"--shard={index}/2", f"--output={index}.json")
            self.assertTrue(json.loads((self.root / f"{index}.json").read_text())["kernels"])
        merged = json.loads(self.run_bare("merge", "--format=json", "1.json", "2.json", status=1).stdout)
        whole = self.report()
        for key in ("findings", "kernels", "files"):
            self.assertEqual(merged[key], whole[key])

    def test_the_cache_sees_other_sources_and_new_definitions(self):
        self.library()
        self.write({"app/main.cpp": '#include "fill.h"\nint pitch();\n'
                                    "int main() { fillAll(pitch()); }\n"})
        cache = "--cache-dir=../cache"
        self.assertEqual(self.findings(cache), [])
        self.write({"app/pitch.cpp": "#ifndef N\n#define N 32\n#endif\nint pitch() { return N; }"})
        self.assertEqual(self.findings(cache), [RACE], "a name that had no definition")
        self.write({"app/CMakeLists.txt": "set_source_files_properties(pitch.cpp PROPERTIES "
                                          "COMPILE_DEFINITIONS N=64)\n"
                                          "add_executable(app main.cpp pitch.cpp)\n"})
        self.assertEqual(self.findings(cache), [], "the flags of another source")
        self.write({"app/pitch.cpp": "int pitch() { return 4; }"})
        self.assertEqual(self.findings(cache), [RACE], "its text")

    def test_the_cache_sees_a_source_that_was_parsed_for_another_program(self):
        self.library(one=64, two=64)
        self.write({"lib/fill.cu": '#include "step.h"\n' + LIBRARY.replace("* pitch", "* pitch / STEP"),
                    "lib/step.h": "#define STEP 1\n"})
        self.assertEqual(self.findings("-j1"), [])
        self.write({"lib/step.h": "#define STEP 2\n"})
        for program in ("one", "two"):
            self.assertEqual(self.findings("-j1", program), [("lib/fill.cu", 3)])

    def test_a_comment_in_a_header_costs_no_parse(self):
        kernel = "inline __global__ void fill(int *out) { out[threadIdx.x / 2] = threadIdx.x; }\n"
        self.write({f"{name}.cu": f'#include "fill.h"\nvoid {name}(int *p) {{ fill<<<1, 8>>>(p); }}'
                    for name in "abc"} | {"fill.h": "\n" + kernel})
        cache = "--cache-dir=../cache"
        self.assertEqual(self.findings(cache), [("fill.h", 2)])
        entries = {path: path.stat().st_ino for path in (self.root.parent / "cache").glob("*-*")}
        self.write({"fill.h": "/* Two\n lines. */\n\n" + kernel})
        self.assertEqual(self.report(cache, "fill.h"), self.report("--no-cache", "fill.h"))
        rewritten = [path for path, inode in entries.items() if path.stat().st_ino != inode]
        self.assertEqual(len(rewritten), 1, "only the index of names")
        self.write({"fill.h": kernel.replace("/ 2", "/ 1")})
        self.assertEqual(self.findings(cache), [])

    def test_limits_leave_a_gap(self):
        steps = range(50)
        self.write({f"step{n}.c": f"int step{n}(void) {{ return {n}; }}" for n in steps})
        self.write({"main.cu": "".join(f'extern "C" int step{n}();\n' for n in steps) +
                    "int main() {" + "".join(f"step{n}();" for n in steps) + "cudaDeviceSynchronize(); }"})
        self.assertRegex(self.report()["gaps"][0]["message"], "limit of 32 other sources")

    def test_work_that_no_replay_reaches_leaves_a_gap(self):
        source = "void run(int *p, int n) { if (%s) cudaMemset(p, 0, 4); }"
        self.write({"a.cu": source % "n * n % 1009 == 2"})
        self.assertRegex(self.report()["gaps"][0]["message"], "lead 'run' to its copies")
        self.write({"a.cu": source % "n == 77"})
        self.assertEqual(self.report()["gaps"], [])

    def test_a_hook_checks_only_the_nearest_callers_and_says_so(self):
        self.library(**{f"app{n}": 64 for n in range(9)})
        report = self.report("lib/fill.cu")
        self.assertRegex(report["gaps"][0]["message"], "only the nearest 8")
        self.assertEqual([kernel["status"] for kernel in report["kernels"]], ["inconclusive"])
        self.assertEqual(self.kernels(), {"lib/fill.cu": "proved"})

    def test_large_sources_end_a_librarys_linking(self):
        self.write({f"part{n}.c": table_of(220_000) + f"int part{n}(void) {{ return {n}; }}"
                    for n in range(3)})
        self.write({"run.cu": 'extern "C" int part0(), part1(), part2();\n'
                    "void run() { part0(); part1(); part2(); cudaDeviceSynchronize(); }"})
        self.assertRegex(self.report()["gaps"][0]["message"], "limit on their size")

    def test_the_headers_of_libraries_count_against_the_limit_on_size(self):
        self.write({"system/large.h": "#define ROW " + "0," * 2000 + "\n"
                    "static const char table[] = {" + "ROW " * 4000 + "};\n"})
        self.write({f"part{n}.c": f"int part{n}(void) {{ return {n}; }}\n#include <large.h>\n"
                    for n in range(3)})
        self.write({"run.cu": 'extern "C" int part0(), part1(), part2();\n'
                    "void run() { part0(); part1(); part2(); cudaDeviceSynchronize(); }"})
        gaps = self.report("run.cu", "--", "-isystem", "system")["gaps"]
        self.assertRegex(gaps[0]["message"], "limit on their size")

    def test_a_hook_counts_each_program_of_a_main_against_its_limit(self):
        self.library()
        self.write({"app/main.cpp": table_of(2_200_000) + "void step();\n"
                    + main_with(64).replace("fillAll(64);", "fillAll(64); step();")})
        self.write({f"{name}/step.cu": "void step() { cudaDeviceSynchronize(); }"
                    for name in ("a", "b", "c")})
        self.assertRegex(self.report("lib/fill.cu")["gaps"][0]["message"], "only the nearest 1")

    def test_a_hook_stops_at_costly_callers_and_says_so(self):
        self.library()
        self.write({f"app{n}/main.cpp": table_of(600_000) + main_with(64) for n in range(3)})
        self.assertRegex(self.report("lib/fill.cu")["gaps"][0]["message"], "only the nearest 2")
