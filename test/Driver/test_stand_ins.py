"""Names that nothing in the checkout declares."""

from project import BY_MACRO, Project

# Correct only if the macro BARRIER is a barrier. %s is what the test is about.
FLIP = """#include "absent.h"
%s
  tile[threadIdx.x] = threadIdx.x;
  BARRIER;
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
"""
HEAD = "__global__ void flip(int *out) { __shared__ int tile[64];"
START = "void start(int *out) { flip<<<1, 64>>>(out); }\n"


class StandIns(Project):
    def check_pair(self, source, name="a.cu"):
        """The race is certain without the barrier. Returns the kernel's verdict with it."""
        barrier = "barrier(CLK_LOCAL_MEM_FENCE)" if name.endswith(".cl") else "__syncthreads()"
        self.write({name: source.replace("BARRIER", "")})
        findings = self.report(name, status=1)["findings"]
        self.assertEqual([each["check"] for each in findings], ["read-write-race"])
        self.write({name: source.replace("BARRIER", barrier)})
        report = self.report(name, "--possible", status=0)
        self.assertEqual([file["status"] for file in report["files"]], ["partial"])
        [kernel] = report["kernels"]
        return kernel

    def assert_proved_if(self, source, *conditions):
        kernel = self.check_pair(source)
        self.assertEqual(kernel["status"], "inconclusive")
        self.assertCountEqual(kernel["provedIf"], conditions)

    def assert_only_possible(self, source):
        self.write({"a.cu": source})
        report = self.report("--possible", status=None)
        self.assertEqual({each["confidence"] for each in report["findings"]}, {"possible"})
        self.assertEqual([each["status"] for each in report["kernels"]], ["inconclusive"])

    def test_an_element_type(self):
        self.assert_proved_if(FLIP % HEAD.replace("int tile", "Cell tile").replace("int *", "Cell *")
                              + START.replace("int *", "Cell *"), "'Cell' is a plain struct")

    def test_an_element_type_that_a_function_of_reals_is_given(self):
        source = FLIP % (HEAD.replace("int *", "Level *") + " out[threadIdx.x] = log(out[threadIdx.x]);")
        self.assert_proved_if(source + START.replace("int *", "Level *"), "'Level' is float")

    def test_a_name_of_the_standard_library_gets_its_header(self):
        source = FLIP % ("using Pair = std::bitset<2>;" + HEAD) + START
        self.assertEqual(self.check_pair(source)["status"], "proved")
        self.assertEqual(self.rows("stand-in"), [])

    def test_so_does_a_name_of_a_vendors_library(self):
        source = """#include "absent.h"
            int last(cl_command_queue queue, cl_mem buffer) {
              int value;
              clEnqueueReadBuffer(queue, buffer, %s, 0, sizeof value, &value, 0, 0, 0);
              return value;
            }"""
        self.write({"good.cpp": source % "CL_TRUE", "bad.cpp": source % "CL_FALSE"})
        self.assertEqual([(each["path"], each["check"]) for each in self.report()["findings"]],
                         [("bad.cpp", "missing-wait")])
        self.assertEqual(self.rows("stand-in", "good.cpp"), [])

    def test_a_macro_for_some_text(self):
        for path in ['FOLDER "log"', '"/tmp/" FOLDER', '(FOLDER + std::string("log")).c_str()']:
            with self.subTest(path):
                self.check_pair("#include <string>\n" + FLIP % HEAD + START.replace("{", f"{{ puts({path});"))
                self.assertEqual(len(self.rows("parse error")), 1)

    def test_macros_that_open_a_suite_and_a_test(self):
        self.check_pair(FLIP % HEAD + """struct Device {};
            SUITE(flips, Device)
            CASE(small) { int *out; cudaMalloc(&out, 256); flip<<<1, 64>>>(out); }
            END_SUITE()""")
        self.assertEqual(len(self.rows("parse error")), 1)

    def test_other_choices_reach_a_kernel_that_another_source_builds(self):
        self.write({"main.c": "void fill(void);\nint main(void) { fill(); }", "fill.c": """#include <CL/cl.h>
            extern cl_context context;
            extern cl_command_queue queue;
            void fill(void) {
              const char *text = "kernel void fill() { local int tile[LENGTH]; tile[get_local_id(0)] = 0; }";
              cl_program program = clCreateProgramWithSource(context, 1, &text, 0, 0);
              clBuildProgram(program, 0, 0, "", 0, 0);
              size_t size = 64;
              clEnqueueNDRangeKernel(queue, clCreateKernel(program, "fill", 0), 1, 0, &size, &size, 0, 0, 0);
            }"""})
        self.assertEqual([(each["check"], each["confidence"]) for each in self.report("--possible")["findings"]],
                         [("out-of-bounds", "possible")])

    def test_a_symbol_has_no_size(self):
        self.write({"a.cu": """#include "absent.h"
            void set(const float *pair) { cudaMemcpyToSymbol(limits, pair, 8); }"""})
        self.assertEqual(self.report("--possible")["findings"], [])

    def test_a_trait_that_gives_a_number(self):
        source = FLIP % ("template <class T>" + HEAD.replace("int tile", "Real<T> tile"))
        kernel = self.check_pair(source.replace("tile[63 - threadIdx.x]", "2 * tile[63 - threadIdx.x]")
                                 + START.replace("flip", "flip<float>"))
        self.assertEqual(len(kernel["provedIf"]), 1)

    def test_the_length_of_an_array(self):
        kernel = self.check_pair(FLIP % HEAD.replace("64", "2 * TILE") + START)
        self.assertEqual(kernel["provedIf"], ["'TILE' is 32"])

    def test_a_macro_for_the_kernels_specifier(self):
        kernel = self.check_pair(FLIP % HEAD.replace("__global__", "LIB_KERNEL") + START)
        self.assertEqual(kernel["status"], "inconclusive")

    def test_a_macro_that_runs_a_lambda(self):
        self.check_pair(FLIP % HEAD + """void start(int *out, int kind) {
            LIB_DISPATCH(kind, "flip", [&] { flip<<<1, 64>>>(out); }); }""")

    def test_a_macro_that_starts_a_function(self):
        self.check_pair(FLIP % HEAD + """LIB_CASE(flips, values) {
            int *out; cudaMalloc(&out, 256); flip<<<1, 64>>>(out); }""")

    def test_names_in_opencl_c(self):
        kernel = self.check_pair("""kernel void flip(global real *out, Shape shape) {
              local real tile[64];
              const int id = get_local_id(0);
              tile[id] = out[get_global_id(0)] * shape.scale;
              BARRIER;
              out[get_global_id(0)] = tile[id ^ 1];
            }""", "a.cl")
        self.assertIn("'real' is float", kernel["provedIf"])

    def test_a_choice_that_never_runs_a_loop_of_barriers_is_no_excuse(self):
        self.check_pair("""kernel void sums(global float *out, int tiles) {
              local float carry[32];
              const int x = get_local_id(0), y = get_local_id(1);
              local float part[2][32 * ROWS];
              float sum = 0;
              for (int tile = 0; tile < tiles; ++tile) {
                if (y == ROWS - 1) carry[x] = sum;
                barrier(CLK_LOCAL_MEM_FENCE);
                for (int step = 1; step < ROWS; step *= 2) barrier(CLK_LOCAL_MEM_FENCE);
                sum += carry[x] + tile;
                BARRIER;
              }
              if (x + y + get_group_id(0) == 0) *out = sum;
            }""", "a.cl")

    def test_the_extents_and_strides_of_an_undeclared_view(self):
        source = """kernel void clear(global float *data, View view) {
              const int row = get_global_id(0), plane = get_global_id(1);
              if (row >= view.dims[1] || plane >= view.dims[2]) return;
              data[row * view.strides[%d] + plane * view.strides[%d]] = 0;
            }"""
        self.write({"a.cl": source % (2, 1)})
        self.assertEqual([each["check"] for each in self.report(status=1)["findings"]],
                         ["reversed-axes"])
        self.write({"a.cl": source % (1, 2)})
        self.check(status=0)

    def test_a_global_of_an_undeclared_class_is_not_zero(self):
        self.assert_only_possible("""#include "absent.h"
            static Layout layout;
            __global__ void rows(int *out, int pitch) {
              out[blockIdx.x * pitch + threadIdx.x] = blockIdx.x; }
            int main() { int *out; cudaMalloc(&out, 1024); rows<<<4, 64>>>(out, layout.pitch); }""")

    def test_the_constructor_of_an_undeclared_class_may_change_a_count_that_it_can_name(self):
        source = """#include "absent.h"
            %s int fields = 0;
            Field density;
            __global__ void clear(int *out) { out[threadIdx.x] = 0; }
            int main() { int *out; cudaMalloc(&out, 256 * fields); clear<<<1, 64>>>(out); return density.slot; }"""
        for linkage, lines in [("", []), ("static", [4])]:
            self.write({"a.cu": source % linkage})
            self.assertEqual([each["line"] for each in self.report(status=len(lines))["findings"]], lines)

    def test_a_name_that_a_using_declaration_brings_in(self):
        self.check_pair(FLIP % ("namespace app { using lib::Handle; struct Job { Handle<int> data; }; }"
                                + HEAD) + START)
        self.assertEqual(self.rows("stand-in"), ["'lib::Handle' is a plain struct"])

    def test_an_alias_of_an_unknown_type_gets_no_stand_in_of_its_own(self):
        self.check_pair(FLIP % ("using Index = lib::Index;" + HEAD + " Index i = 0; out[i % 2];") + START)
        self.assertEqual(self.rows("stand-in"), ["'lib::Index' is int"])

    def test_an_error_in_host_code_does_not_touch_the_kernel(self):
        kernel = self.check_pair(FLIP % HEAD + "enum Mode { Fast = ABSENT + , Slow };\n"
                                 + START.replace("{", "{ Mode mode = Fast;"))
        self.assertEqual(kernel["status"], "proved")

    def test_an_unknown_method_leaves_a_loops_counter_alone(self):
        self.check_pair("""__global__ void smooth(Image image, int rows) {
              __shared__ int line[64];
              for (int row = 0; row < rows; ++row) {
                if (threadIdx.x == 0) image.row(row)[0] = 0;
                __syncthreads();
                line[threadIdx.x] = row + threadIdx.x;
                BARRIER;
                int next = line[threadIdx.x ^ 1];
                __syncthreads();
                line[threadIdx.x] = next;
              }
            }
            void start(Image image, int rows) { smooth<<<1, 64>>>(image, rows); }""")

    def test_a_launch_keeps_its_sizes_when_an_argument_does_not_parse(self):
        source = """__global__ void fill(int *out, int value) { out[threadIdx.x %% 32] = threadIdx.x; }
            struct Known {};
            void start(int *out, Known known) { fill<<<1, %d>>>(%s); }"""
        for arguments in ["out, Known::absent", "out, known.absent()", "out, known", "out, 1 +", "out"]:
            self.write({"good.cu": source % (32, arguments), "bad.cu": source % (64, arguments)})
            report = self.report("--possible", status=1)
            self.assertEqual([(each["path"], each["confidence"]) for each in report["findings"]],
                             [("bad.cu", "certain")], arguments)
            for file in report["files"]:
                self.assertEqual(file["status"], "partial")
                self.assertNotIn("hetcheck", file["reason"])

    def test_a_fault_that_another_number_removes_is_only_possible(self):
        self.assert_only_possible(BY_MACRO)
        self.assert_only_possible("""__global__ void fill(int *out) {
              __shared__ int tile[SLOTS];
              tile[threadIdx.x % SLOTS] = threadIdx.x;
            }
            void start(int *out) { fill<<<1, 64>>>(out); }""")

    def test_an_unknown_call_may_be_the_barrier(self):
        self.assert_only_possible((FLIP % HEAD + START).replace("BARRIER", "blockSync()"))

    def test_members_of_unknown_values_are_not_one_variable(self):
        self.write({"a.cu": """struct Vertex { Point position; };
            __global__ void place(Vertex *all) { all[threadIdx.x].position.x = threadIdx.x; }
            void start(Vertex *all) { place<<<1, 64>>>(all); }"""})
        report = self.report("--possible", status=0)
        self.assertEqual([each["status"] for each in report["kernels"]], ["inconclusive"])

    def test_an_unknown_object_may_wait_when_it_ends(self):
        source = """__global__ void mark(int *flags) { flags[threadIdx.x] = 1; }
            int main() {
              int *flags;
              cudaMallocManaged(&flags, 128);
              { %s scope(0); mark<<<1, 32>>>(flags); }
              return flags[0];
            }"""
        self.write({"good.cu": source % "lib::Scope", "bad.cu": source % "int"})
        self.assertEqual([each["path"] for each in self.report(status=1)["findings"]], ["bad.cu"])

    def test_only_a_statement_may_be_a_macro_that_fetches_the_result(self):
        source = """#include <cstdio>
            #include <iostream>
            __global__ void twice(int *values) { values[threadIdx.x] *= 2; }
            int main() {
              int values[32] = {1}, *copy;
              cudaMalloc(&copy, sizeof values);
              cudaMemcpy(copy, values, sizeof values, cudaMemcpyHostToDevice);
              twice<<<1, 32>>>(copy);
              %s;
              printf("%%d", values[0]);
            }"""
        calls = {"macro": "finish(1)", "capitals": "int status = FINISH(1)",
                 "streamed": 'std::cout << "took " << elapsed(1) << " ms\\n"', "timed": "{ lib::Timer timer; }",
                 "given": "int status = fetch(values, copy)",
                 "value": "int status = finish(1)", "qualified": 'logging::info("done")'}
        self.write({f"{name}.cu": source % call for name, call in calls.items()})
        self.assertEqual([each["path"] for each in self.report(status=1)["findings"]],
                         ["qualified.cu", "streamed.cu", "timed.cu", "value.cu"])

    def test_pointers_from_an_unknown_function_may_be_the_same(self):
        self.write({"a.cu": """__global__ void both(int *a, int *b) {
              a[threadIdx.x] = 1;
              b[63 - threadIdx.x] = 2;
            }
            void start() { both<<<1, 64>>>(scratch(0), scratch(1)); }"""})
        [kernel] = self.report(status=0)["kernels"]
        self.assertEqual(kernel["provedIf"], ["'scratch' is an ordinary function"])

    def test_the_members_of_an_unknown_object_may_come_from_the_ids(self):
        self.write({"a.cu": """__global__ void fill(int *out) {
              const Place place(4);
              out[place.index] = threadIdx.x;
            }
            void start(int *out) { fill<<<1, 64>>>(out); }"""})
        [kernel] = self.report(status=0)["kernels"]
        self.assertEqual((kernel["status"], "provedIf" in kernel), ("inconclusive", False))


class Respelling(Project):
    def test_a_definition_takes_its_side_from_its_declaration(self):
        source = """struct Grid { __device__ int slot() const; };
            int Grid::slot() const { return threadIdx.x / %d; }
            __global__ void fill(int *out) { out[Grid().slot()] = threadIdx.x; }
            void start(int *out) { fill<<<1, 64>>>(out); }"""
        self.write({"good.cu": source % 1, "bad.cu": source % 2})
        self.assertEqual(self.findings(), [("bad.cu", 3)])
        self.assertEqual(self.rows("respelt", "bad.cu"), ["bad.cu"])

    def test_a_dependent_member_needs_no_template_keyword(self):
        source = """template <class T> struct Map {
              template <int N> static __device__ int slot(int id) { return id / N; } };
            template <class T> __global__ void fill(T *out) { out[Map<T>::slot<%d>(threadIdx.x)] = threadIdx.x; }
            void start(int *out) { fill<<<1, 64>>>(out); }"""
        self.write({"good.cu": source % 1, "bad.cu": source % 2})
        self.assertEqual(self.findings(), [("bad.cu", 3)])
