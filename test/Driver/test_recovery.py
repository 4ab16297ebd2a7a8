"""Files that Clang cannot parse as they stand."""

from project import BY_MACRO, KERNEL, LAUNCH, Project


class Recovery(Project):
    def test_an_error_costs_only_what_it_touches(self):
        for start, reason in [("#include <absent.h>", "line 1: 'absent.h' file not found"),
                              ("void broken() { int x = ; }", "line 1: expected expression")]:
            self.write({"a.cu": f"{start}\ntemplate <int SHARE> {KERNEL % 'SHARE'}"
                                + LAUNCH.replace("fill", "fill<2>")})
            report = self.report(status=1)
            self.assertEqual([(file["status"], file["reason"]) for file in report["files"]],
                             [("partial", reason)])
            self.assertEqual([finding["line"] for finding in report["findings"]], [3])

    def test_a_struct_with_a_member_of_unknown_type_keeps_its_elements_apart(self):
        source = """struct Cell { int value; Absent tag; Cell self; float more[4]; };
            __global__ void fill(Cell *out) { out[threadIdx.x / %d].value = threadIdx.x; }
            void run(Cell *out) { fill<<<1, 64>>>(out); }"""
        self.write({"good.cu": source % 1, "bad.cu": source % 2})
        findings = self.report(status=1)["findings"]
        self.assertEqual([(each["path"], each["line"]) for each in findings], [("bad.cu", 2)])

    def test_a_global_may_have_a_name_that_the_standard_has_taken_since(self):
        source = """#include <vector>
            using namespace std;
            int *data, size = %d;
            __global__ void fill(int *out, int share) { out[threadIdx.x / share] = threadIdx.x; }
            int main() { cudaMalloc((void **)&data, 256); fill<<<1, 64>>>(data, size); }"""
        self.write({"good.cu": source % 1, "bad.cu": source % 2})
        report = self.report(status=1)
        self.assertEqual([file["status"] for file in report["files"]], ["checked"] * 2)
        self.assertEqual([(each["path"], each["line"]) for each in report["findings"]], [("bad.cu", 4)])

    def test_a_clause_that_is_not_parsed_leaves_its_region_undecided(self):
        for clause in ["safesync(1)", "novel(last)"]:
            self.write({"a.c": f"""void run(int *out) {{ int last;
                #pragma omp target teams distribute parallel for {clause} private(last)
                for (int i = 0; i < 64; ++i) {{ last = i; out[i] = last; }} }}"""})
            report = self.report(status=0)
            self.assertEqual([file["status"] for file in report["files"]], ["partial"])
            self.assertEqual([kernel["status"] for kernel in report["kernels"]], ["inconclusive"])

    def test_a_flag_can_make_devices_share_the_hosts_memory(self):
        self.write({"a.c": """int main(void) { int values[4] = {0};
            #pragma omp target map(to : values)
            values[0] = 1;
            return values[0]; }"""})
        self.assertEqual(self.findings(), [("a.c", 4)])
        for flag in ["-fopenmp-force-usm", "-gpu=cc80,mem:unified"]:
            self.assertEqual(self.findings("--", flag), [])

    def test_a_cpp_file_with_device_functions_is_cuda(self):
        self.write({"a.cpp": "__host__ __device__ int twice(int x) { return 2 * x; }"})
        self.assertEqual(self.statuses(), {"a.cpp": "checked"})

    def test_the_helpers_of_nvidias_samples_need_not_be_there(self):
        source = """#include <helper_cuda.h>
            #include <helper_functions.h>
            #include <helper_math.h>
            __global__ void scale(float4 *p) { p[threadIdx.x] *= length(make_float3(p[threadIdx.x])); }
            int main(int argc, const char **argv) {
              findCudaDevice(argc, argv);
              int count = 32;
              if (checkCmdLineFlag(argc, argv, "n")) count = getCmdLineArgumentInt(argc, argv, "n");
              StopWatchInterface *watch;
              sdkCreateTimer(&watch);
              float4 *points;
              checkCudaErrors(cudaMalloc(&points, count * sizeof(float4)));
              scale<<<1, %s>>>(points);
              getLastCudaError("scale");
              std::cout << sdkGetTimerValue(&watch);
            }"""
        self.write({"good.cu": source % "count", "bad.cu": source % 64})
        self.assertEqual(self.findings(), [("bad.cu", 4)])

    def test_a_trees_own_helper_wins_over_the_built_in_one(self):
        self.write({"app/a.cu": "#include <helper_cuda.h>\n" + BY_MACRO,
                    "common/helper_cuda.h": "#define SHARE 2"})
        self.assertEqual(self.findings(), [("app/a.cu", 3)])

    def test_takes_what_nvcc_takes(self):
        self.write({"a.cu": """struct Cell { int value; __device__ Cell() : value(0) {} };
            __global__ void fill(int *out) {
              __shared__ Cell cell;
              cell.value = threadIdx.x;
            }
            __device__ int lane() { int id; asm("mov.u32 %0, %laneid;" : "=r"(id)); return id; }
            """ + LAUNCH})
        self.assertEqual(self.findings("--checks=overlapping-write"), [("a.cu", 4)])

    def test_the_program_sees_nvcc_and_a_library_does_not(self):
        self.write({"a.cu": '#include <library.h>\n#include "own.h"\n' + BY_MACRO,
                    "own.h": "#define SHARE (1 + __NVCC__)\n",
                    "lib/library.h": "#ifdef __NVCC__\n#error only for nvcc\n#endif\n"})
        self.assertEqual(self.findings("a.cu", "--", "-Ilib"), [("a.cu", 4)])

    def test_a_file_may_use_names_of_headers_that_it_does_not_include(self):
        self.write({"a.cu": "#include <vector>\nusing namespace std;\nint mt19937, x = mt19937;\n"})
        self.assertEqual(self.statuses(), {"a.cu": "checked"})


class MadeUpMeanings(Project):
    """Each program is correct with its header, and has a fault as Clang mends it without."""

    def assert_undecided(self, header, source):
        self.write({"a.cu": '#include "absent.h"\n' + source})
        report = self.report(status=0)
        self.assertEqual([kernel["status"] for kernel in report["kernels"]], ["inconclusive"])
        self.write({"absent.h": header})
        report = self.report(status=0)
        self.assertEqual([kernel["status"] for kernel in report["kernels"]], ["proved"])

    def test_an_alias_of_an_unknown_type(self):
        self.assert_undecided("typedef char Byte;", """typedef Byte Cell;
            __global__ void fill(Cell *out) { out[threadIdx.x] = 1; }
            void run() { Cell *out; cudaMalloc(&out, 64); fill<<<1, 64>>>(out); }""")

    def test_assembly_with_an_unknown_piece(self):
        self.assert_undecided('#define THREADS "32"', """__global__ void fill(int *out) {
              if (threadIdx.x >= 32) asm volatile("bar.sync 1, " THREADS ";");
              __syncthreads();
              out[threadIdx.x] = 1;
            }
            """ + LAUNCH)

    def test_an_enumerator_with_an_unknown_value(self):
        self.assert_undecided("#define WIDTH 2", """enum { Pitch = WIDTH };
            __global__ void fill(int *out) { out[threadIdx.x * Pitch] = threadIdx.x; }
            """ + LAUNCH)

    def test_a_global_with_an_unknown_value(self):
        self.assert_undecided("#define WIDTH 2", """int pitch = WIDTH;
            __global__ void fill(int *out, int step) { out[threadIdx.x * step] = threadIdx.x; }
            int main() { int *out; cudaMalloc(&out, 512); fill<<<1, 64>>>(out, pitch); }""")

    def test_the_size_of_a_struct_with_an_unknown_base(self):
        self.write({"a.cu": """struct Pair : Base { int value; };
            __global__ void fill(int *out) { out[threadIdx.x] = 1; }
            void run() { int *out; cudaMalloc(&out, 32 * sizeof(Pair)); fill<<<1, 64>>>(out); }"""})
        self.assertEqual(self.report(status=0)["findings"], [])

    def test_a_case_with_an_unknown_value(self):
        self.assert_undecided("#define SPREAD 1", """__global__ void fill(int *out, int mode) {
              int slot = 0;
              switch (mode) { case SPREAD: slot = threadIdx.x; break; default: break; }
              out[slot] = threadIdx.x;
            }
            void run(int *out) { fill<<<1, 64>>>(out, 1); }""")

    def test_a_condition_on_an_unknown_macro(self):
        self.assert_undecided("#define THREADS 64", """__global__ void flip(int *out) {
              __shared__ int tile[64];
              tile[threadIdx.x] = threadIdx.x;
            #if THREADS > 32
              __syncthreads();
            #endif
              out[threadIdx.x] = tile[63 - threadIdx.x];
            }
            void run(int *out) { flip<<<1, 64>>>(out); }""")


class MissingCodeMayWait(Project):
    PROGRAM = """#include <cstdio>
%s
int main() {
  int *d, *h;
  cudaStream_t s;
  cudaMalloc(&d, 4); cudaMemset(d, 0, 4); cudaMallocHost(&h, 4); cudaStreamCreate(&s);
  %s
  cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, s);
  %s
  printf("%%d", *h);
}"""

    def confidences(self, *parts):
        self.write({"a.cu": self.PROGRAM % parts})
        return [finding["confidence"] for finding in self.report("--possible")["findings"]]

    def test_in_an_assignment(self):
        use = ("Ticket t(s);", "t = Ticket(s);")
        self.assertEqual(self.confidences("struct Ticket { Ticket(cudaStream_t) {} };", *use), ["certain"])
        self.assertEqual(self.confidences('#include "absent.h"', *use), ["possible"])

    def test_in_a_handler(self):
        use = ("", "try { throw Late(); } catch (Base &) { cudaStreamSynchronize(s); } catch (...) {}")
        self.assertEqual(self.confidences("struct Base {}; struct Late {};", *use), ["certain"])
        self.assertNotIn("certain", self.confidences('#include "absent.h"', *use))
