"""Kernel sources with other names and wrappings, and what their hosts say about them."""

from project import KERNEL, LAUNCH, Project

FILL = """kernel void fill(global int *out) {
  out[get_global_id(0) / %s] = get_global_id(0);
}
"""
HOST = """#include <CL/cl.h>
const char *load(const char *path);
void build(cl_program program, int n) {
  load("kernels/fill.cl");
  %s
}
"""


class Names(Project):
    def test_other_extensions(self):
        names = ["a.cl.inc", "b.inc", "c.ocl", "d.opencl"]
        self.write(dict.fromkeys(names, FILL % 2))
        self.assertEqual(self.findings(), [(name, 2) for name in names])

    def test_a_fragment_is_checked_through_its_includers(self):
        self.write({"fill.hpp.inc": KERNEL % "SHARE", "Makefile.inc": "CC = cudaCompiler",
                    "table.inc": b"\0\1\2",
                    "a.cu": '#define SHARE 2\n#include "fill.hpp.inc"\n' + LAUNCH})
        self.assertEqual(self.findings(), [("fill.hpp.inc", 2)])
        self.assertEqual(self.findings("fill.hpp.inc"), [("fill.hpp.inc", 2)])


class Wrappings(Project):
    def test_lines_and_columns_stay(self):
        self.write({"plain.cl": "\n\n\n" + FILL % 2,
                    "wrapped.opencl": '// A note.\nR"(#define N 2\n)" R"cl(\n' + FILL % "N" + ')cl"'})
        plain, wrapped = self.report()["findings"]
        self.assertEqual((wrapped["path"], wrapped["line"], wrapped["column"]),
                         ("wrapped.opencl", plain["line"], plain["column"]))

    def test_the_pieces_that_a_host_joins(self):
        self.write({"kernels/common.opencl": 'R"(\n#define ONE 1\n)"',
                    "kernels/first.opencl": 'R"(\n#define TWO 2\n)"',
                    "kernels/fill.opencl": 'R"(' + FILL % "(ONE * TWO)" + ')"',
                    "common.cpp": 'auto text =\n#include "kernels/common.opencl"\n;',
                    "host.cpp": '#include <CL/cl.h>\nauto text =\n#include "kernels/first.opencl"\n'
                    '#include "kernels/fill.opencl"\n;'})
        self.assertEqual(self.findings(), [("kernels/fill.opencl", 2)])


class Hosts(Project):
    def test_macros_are_offered(self):
        self.write({"kernels/fill.cl": FILL % "SHARE"})
        for code, values in [('f(n ? "-DSHARE=1" : "-D SHARE=2 -DUNUSED");', "1 or 2"),
                             ('sprintf(options, " -DSHARE=%d", n);', "(computed)"),
                             ('options << "-D SHARE=" << n;', "(computed)"),
                             ('options << "-D SHARE=2" << " -D N=" << n;', "2")]:
            with self.subTest(code):
                self.write({"host.cpp": HOST % code})
                self.assertEqual(self.rows("macro if needed", "kernels/fill.cl"),
                                 [f"SHARE={values}, from host.cpp"])

    def test_the_nearest_host_counts(self):
        for name, value in [("one", 1), ("two", 2)]:
            self.write({f"{name}/kernels/fill.cl": FILL % "SHARE",
                        f"{name}/host.c": HOST % f'f("-DSHARE={value}");'})
        self.assertEqual(self.rows("macro if needed", "two/kernels/fill.cl"),
                         ["SHARE=2, from two/host.c"])

    def test_includes_start_where_the_host_runs(self):
        self.write({"kernels/fill.cl": '#include "./share.h"\n' + FILL % "SHARE",
                    "kernels/old/share.h": "#define SHARE 1", "share.h": "#define SHARE 2",
                    "host.c": HOST % 'clBuildProgram(program, 0, 0, "-I.", 0, 0);'})
        self.assertEqual(self.findings("kernels/fill.cl"), [("kernels/fill.cl", 3)])

    def test_the_version(self):
        self.write({"kernels/fill.cl": "#if __OPENCL_C_VERSION__ == 300\n" + FILL % 2 + "#endif",
                    "host.c": HOST % 'clBuildProgram(program, 0, 0, "-cl-std=CL3.0", 0, 0);'})
        self.assertEqual(self.findings("kernels/fill.cl"), [("kernels/fill.cl", 3)])
        self.assertEqual(self.findings("kernels/fill.cl", "--", "-cl-std=CL1.2"), [])
