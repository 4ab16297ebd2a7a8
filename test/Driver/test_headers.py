"""Which header an include means: the project's, a built-in one, or one that the build makes."""

from project import BY_MACRO, FAULTY, KERNEL, LAUNCH, Project

USER = '#include "settings.h"\n' + BY_MACRO
FAULT = [("a.cu", 3)]


class OwnHeaders(Project):
    def test_an_own_header_wins_over_a_built_in_one(self):
        for name, include in [("ur_api.h", "<ur_api.h>"), ("cblas.h", '"cblas.h"'),
                              ("math_functions.h", '"math_functions.h"')]:
            with self.subTest(name):
                self.write({"a.cu": f"#include {include}\n" + BY_MACRO,
                            f"include/{name}": "#define SHARE 2"})
                self.assertEqual(self.findings("a.cu"), FAULT)

    def test_a_folder_of_the_build_wins_over_an_installed_header(self):
        self.write({"a.cu": "#include <error.h>\n" + BY_MACRO, "base/error.h": "#define SHARE 2",
                    "CMakeLists.txt": "include_directories(base)\nadd_library(a a.cu)"})
        self.assertEqual(self.findings("a.cu"), FAULT)

    def test_a_shim_for_another_platform_does_not(self):
        names = ["cuda_runtime.h", "vector_types.h", "stdint.h", "mpi.h", "omp.h"]
        self.write({f"cpu/{name}": "#error not this one" for name in names})
        self.write({"cpu/share.h": "#define SHARE 2",
                    "CMakeLists.txt": "include_directories(cpu)\nadd_library(a a.cu)",
                    "a.cu": "".join(f'#include "{name}"\n' for name in [*names, "share.h"])
                    + BY_MACRO})
        self.assertEqual(self.findings("a.cu"), [("a.cu", 8)])

    def test_a_vendors_library_reads_its_own_header(self):
        self.write({"a.cu": '#include "nccl.h"\n' + BY_MACRO, "include/nccl.h": "#define SHARE 2",
                    "CMakeLists.txt": "project(NCCL)\nadd_library(a a.cu)"})
        self.assertEqual(self.findings("a.cu"), FAULT)
        self.write({"CMakeLists.txt": "project(Solver)\nadd_library(a a.cu)"})
        self.assertEqual(self.report("a.cu")["findings"], [])

    def test_nor_does_a_copy_of_an_sdk(self):
        self.write({"a.cu": '#include <CL/cl.h>\n#include "cub/cub.cuh"\n' + FAULTY,
                    "sdk/CL/cl.h": "#error not this one", "sdk/cub/cub.cuh": "#error nor this"})
        self.assertEqual(self.findings("a.cu"), [("a.cu", 4)])

    def test_a_copy_that_is_needed_is_read_whole_and_as_a_library(self):
        self.write({"a.cu": "#include <CL/cl.h>\n#include <CL/wrapper.hpp>\n" + LAUNCH,
                    "sdk/CL/cl.h": "#pragma once\n#define SHARE 2",
                    "sdk/CL/wrapper.hpp": "#include <CL/cl.h>\n" + KERNEL % "SHARE"})
        self.assertEqual(self.findings("a.cu"), [])

    def test_a_copy_of_a_test_framework_is_a_library(self):
        self.write({"a.cu": '#include "catch.hpp"\n' + LAUNCH, "catch.hpp": KERNEL % 2})
        self.assertEqual(self.findings("a.cu"), [])
        self.write({"a.cu": '#include "gtest/gtest_fill.h"\n' + LAUNCH,
                    "gtest/gtest_fill.h": KERNEL % 2})
        self.assertEqual(self.findings("a.cu"), [("gtest/gtest_fill.h", 2)])

    def test_an_include_that_climbs_starts_at_a_folder_above(self):
        self.write({"app/src/deep/a.cu": '#include "../share.h"\n' + BY_MACRO,
                    "app/share.h": "#define SHARE 2"})
        self.assertEqual(self.findings(), [("app/src/deep/a.cu", 3)])


class Templates(Project):
    def test_a_template_is_found_by_its_name(self):
        for name in ["settings.h.in", "include/settings.h.cmake"]:
            with self.subTest(name):
                self.write({"a.cu": USER, name: "#cmakedefine TIMERS\n#define SHARE 2"})
                self.assertEqual(self.findings(), FAULT)
                (self.root / name).unlink()

    def test_a_finding_lies_in_the_template(self):
        self.write({"a.cu": "#include <gen/fill.cuh>\n" + LAUNCH,
                    "cmake/fill.txt": '#cmakedefine01 FAST\r\n#include "near.h"\n' + KERNEL % "@N@",
                    "cmake/near.h": "",
                    "CMakeLists.txt": "set(N 2)\nconfigure_file(cmake/fill.txt gen/fill.cuh)"})
        self.assertEqual(self.findings(), [("cmake/fill.txt", 4)])
        self.assertEqual(self.findings("cmake/fill.txt"), [("cmake/fill.txt", 4)])

    def test_and_in_one_beside_its_includer(self):
        self.write({"src/a.cu": '#include "../src/fill.cuh"\n#include "fill.cuh"\n' + LAUNCH,
                    "src/fill.cuh.in": "#pragma once\n#cmakedefine FAST\n" + KERNEL % 2})
        self.assertEqual(self.findings(), [("src/fill.cuh.in", 4)])
        self.assertEqual(self.statuses(), {"src/a.cu": "checked", "src/fill.cuh.in": "checked"})

    def test_values_come_from_the_build(self):
        for build, template in [
            ("project(p VERSION 1.2.3)", "#define SHARE @p_VERSION_MINOR@"),
            ('set(N 2 CACHE STRING "")', "#define SHARE ${N}"),
            ('option(WIDE "" ON)', "#cmakedefine01 WIDE\n#define SHARE (1 + WIDE)"),
            ('option(SHARE "" ON)', "#cmakedefine SHARE 2"),
            ('option(W "" OFF)\nif(W)\nset(N 1)\nelse()\nset(N 2)\nendif()', "#define SHARE @N@"),
        ]:
            with self.subTest(build):
                self.write({"a.cu": USER, "settings.h.in": template, "CMakeLists.txt":
                            build + "\nconfigure_file(settings.h.in settings.h)"})
                self.assertEqual(self.findings(), FAULT)

    def test_a_template_may_have_its_headers_name_and_include_another(self):
        self.write({"a.cu": USER, "cmake/settings.h": '#include "two.h"\n#define SHARE (@N@ * TWO)',
                    "cmake/two.h.in": "#define TWO 2",
                    "CMakeLists.txt": "set(N 1)\nconfigure_file(cmake/settings.h settings.h)"})
        self.assertEqual(self.findings(), FAULT)

    def test_meson_gives_values_too(self):
        self.write({"a.cu": USER, "other.in": "#mesondefine SHARE", "meson.build":
                    "data = configuration_data()\ndata.set('SHARE', 2)\n"
                    "configure_file(input: 'other.in', output: 'settings.h', configuration: data)"})
        self.assertEqual(self.findings(), FAULT)

    def test_no_value_is_guessed(self):
        for build in ["", "set(N 2)\nif(FOUND)\nset(N 1)\nendif()",
                      "set(N 2)\nexecute_process(COMMAND nproc OUTPUT_VARIABLE N)"]:
            with self.subTest(build):
                self.write({"a.cu": USER, "settings.h.in": "#define SHARE @N@", "CMakeLists.txt":
                            build + "\nconfigure_file(settings.h.in settings.h)"})
                report = self.report("a.cu")
                self.assertEqual(report["findings"], [])
                self.assertNotIn("proved", [kernel["status"] for kernel in report["kernels"]])

    def test_a_header_that_was_built_wins(self):
        self.write({"a.cu": USER, "settings.h.in": "#define SHARE 1",
                    "build/CMakeCache.txt": "", "build/settings.h": "#define SHARE 2"})
        self.assertEqual(self.findings(), FAULT)

    def test_an_export_header_needs_no_template(self):
        self.write({"a.cu": '#include "p_export.h"\nP_EXPORT void start(int *);\n' + FAULTY,
                    "CMakeLists.txt": "add_library(p a.cu)\ngenerate_export_header(p)"})
        self.assertEqual(self.findings(), [("a.cu", 4)])

    def test_the_cache_and_git_see_templates_and_their_values(self):
        build = "set(N %d)\nconfigure_file(cmake/tuning.h.in settings.h)"
        self.write({"a.cu": USER, "other.cu": FAULTY, "CMakeLists.txt": build % 1,
                    "cmake/tuning.h.in": "#define SHARE @N@"})
        self.commit()
        self.assertEqual(self.findings("a.cu"), [])
        self.write({"cmake/tuning.h.in": "#define SHARE (2 * @N@)"})
        self.assertEqual(self.findings("--changed-since=HEAD"), FAULT)
        self.assertEqual(self.findings("cmake/tuning.h.in"), FAULT)
        self.git("checkout", ".")
        self.write({"CMakeLists.txt": build % 2})
        self.assertEqual(self.findings("--changed-since=HEAD", "a.cu"), FAULT)
