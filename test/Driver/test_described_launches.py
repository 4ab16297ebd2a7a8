"""Launches that a kernel's generator describes, and the dialect that it emits."""

from project import Project

TENSOR = """template <int Axes> struct Tensor {
  __device__ float &operator[](long index) { return data[index]; }
  float *data;
  long size[Axes], stride[Axes];
};
"""
BIAS = TENSOR + """__global__ void bias(Tensor<2> in, Tensor<1> row, Tensor<2> out) {
  const long i = blockIdx.x * blockDim.x + threadIdx.x, y = i / in.size[1], x = i %% in.size[1];
  if (y < in.size[0]) out[i] = in[y * in.stride[0] + x] + row[%s];
}
"""
TENSORS = """kernels:
  bias:
    block: 64
    grid: 4
    arguments:
      in: {sizes: [5, 40], strides: [48, 1]}
      row: {sizes: [40]}
      out: {sizes: [5, 40]}
"""
TILED = """template <int Tile> __global__ void fill(int *out, int pitch) {
  extern __shared__ int scratch[];
  scratch[threadIdx.x % Tile] = threadIdx.x;
  out[blockIdx.x * pitch + threadIdx.x] = blockIdx.x;
}
"""
FILL = ("kernels:\n  fill: {{block: 64, grid: 2, template: [{tile}], shared: {shared},\n"
        "         arguments: {{pitch: {pitch}, out: {{length: {length}}}}}}}\n")
RIGHT = {"tile": 64, "shared": 256, "pitch": 64, "length": 128}


class Described(Project):
    def outcome(self, source, description, name="a.cu.hetcheck.yml"):
        self.write({"a.cu": source, name: description})
        report = self.report("a.cu")
        (kernel,) = report["kernels"]
        return kernel, report["findings"]

    def checks(self, **changes):
        kernel, findings = self.outcome(TILED, FILL.format(**{**RIGHT, **changes}))
        return kernel["status"], [finding["check"] for finding in findings]

    def test_each_part_of_a_description_is_used(self):
        self.assertEqual(self.checks(), ("proved", []))
        self.assertEqual(self.checks(tile=32), ("faulty", ["overlapping-write"]))
        self.assertEqual(self.checks(pitch=32), ("faulty", ["overlapping-write"]))
        self.assertEqual(self.checks(shared=128), ("faulty", ["out-of-bounds"]))
        self.assertEqual(self.checks(length=127), ("faulty", ["out-of-bounds"]))

    def test_a_broadcast_operand_read_with_a_merged_index_is_out_of_bounds(self):
        for name in (".hetcheck.yml", "a.cu.hetcheck.yml"):
            kernel, findings = self.outcome(BIAS % "x", TENSORS, name)
            self.assertEqual((kernel["status"], findings), ("proved", []))
            _, (finding,) = self.outcome(BIAS % "i", TENSORS, name)
            self.assertEqual(finding["check"], "out-of-bounds")
            self.assertIn("row.data[40]", finding["message"])

    def test_the_file_beside_a_source_wins_and_holds_for_it_alone(self):
        self.write({".hetcheck.yml": FILL.format(**{**RIGHT, "pitch": 32}), "a.cu": TILED,
                    "a.cu.hetcheck.yml": FILL.format(**RIGHT), "b.cu": TILED})
        self.assertEqual(self.findings(), [("b.cu", 4)])

    def test_a_cluster_gets_its_size(self):
        source = """#include <cooperative_groups.h>
__global__ void pair(int *out) {
  const auto cluster = cooperative_groups::this_cluster();
  if (threadIdx.x == 0 && blockIdx.x == 0) *out = 1;
  cluster.sync();
  if (threadIdx.x == 0 && blockIdx.x == 3) *out = 2;
}
"""
        for size, status in ((4, "proved"), (2, "faulty")):
            description = f"kernels:\n  pair: {{block: 32, grid: 4, cluster: {size}}}\n"
            self.assertEqual(self.outcome(source, description)[0]["status"], status)

    def test_an_argument_that_fits_no_parameter_prevents_a_proof(self):
        kernel, _ = self.outcome(BIAS % "x", TENSORS + "      column: {length: 4}\n")
        self.assertEqual(kernel["status"], "inconclusive")
        self.assertIn("'column' fits none of its parameters", kernel["reason"])

    def test_a_name_that_matches_no_kernel_is_a_warning(self):
        self.write({"a.cu": BIAS % "x", "b.cu": "", ".hetcheck.yml": TENSORS + "  bais: {block: 1}\n"})
        self.assertEqual(self.check(status=0).stderr,
                         ".hetcheck.yml:9: warning: no kernel is named 'bais'\n")
        self.assertEqual(self.check("b.cu", status=0).stderr, "")

    def test_a_wrong_description_is_refused(self):
        for text, message in (
            ("kernels:\n  bias: {shared: -4}", ":2: 'shared' needs integers from 0"),
            ("kernels:\n  bias: {arguments: {in: {size: [4]}}}", "sizes"),
            ("kernels:\n  bias: {arguments: {in: {sizes: [4], strides: [1, 1]}}}",
             "'in' needs as many strides as sizes"),
            ("kernels:\n  bias: {arguments: {n: many}}", "'n' needs integers"),
            ("exclude: [old/]", "belong in a folder's .hetcheck.yml"),
        ):
            self.write({"a.cu": BIAS % "x", "a.cu.hetcheck.yml": text + "\n"})
            self.assert_refused(["--no-sdk", "a.cu"], message)


class Dialect(Project):
    def test_nvrtc_is_told_from_nvcc(self):
        self.write({"a.cu": """int share() {
#if defined(__CUDACC_RTC__) && !defined(__NVCC__)
  return 1;
#else
  return 2;
#endif
}
__global__ void fill(int *out) { out[threadIdx.x / share()] = threadIdx.x; }
"""})
        (kernel,) = self.report("--block=64", "--grid=1", "a.cu", "--", "-default-device")["kernels"]
        self.assertEqual(kernel["status"], "proved")

    def test_an_architecture_keeps_its_suffix(self):
        self.write({"a.cu": """__global__ void fill(int *out) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  *out = threadIdx.x;
#endif
}
"""})
        for architecture, expected in (("sm_90a", [("a.cu", 3)]), ("sm_90", [])):
            self.assertEqual(self.findings("--block=64", "a.cu", "--", f"-arch={architecture}"),
                             expected)

    def test_an_instruction_that_is_not_understood_is_named_with_its_file(self):
        self.write({"ptx.cuh": '__device__ void give(unsigned at) {\n'
                               '  asm volatile("tcgen05.dealloc.cta_group::1.sync.aligned.b32 %0, 32;"'
                               ' ::"r"(at));\n}\n',
                    "a.cu": '#include "ptx.cuh"\n__global__ void use(unsigned at) { give(at); }\n'})
        (kernel,) = self.report("a.cu")["kernels"]
        self.assertEqual(kernel["status"], "inconclusive")
        self.assertIn("tcgen05.dealloc", kernel["reason"])
        self.assertIn("ptx.cuh", kernel["reason"])
