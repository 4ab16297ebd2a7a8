"""Code that the preprocessor removes unless the build says otherwise."""

from project import BY_MACRO, CORRECT, FAULTY, KERNEL, LAUNCH, Project

REGION = """void fill(int *out) {
#ifdef OFFLOAD
#pragma omp target teams distribute parallel for map(out[:64])
#endif
  for (int i = 0; i < 64; ++i) out[i / %d] = i;
}"""


class Configurations(Project):
    def verdicts(self, *arguments):
        return [(each["status"], each.get("provedIf")) for each in self.report(*arguments)["kernels"]]

    def places(self, *arguments):
        return [(each["path"], each["line"]) for each in self.report(*arguments)["findings"]]

    def test_a_kernel_behind_a_switch(self):
        self.write({"good.cu": f"#ifdef TILED\n{CORRECT}#endif", "bad.cu": f"#ifdef TILED\n{FAULTY}#endif"})
        [finding] = self.report(status=1)["findings"]
        self.assertEqual((finding["path"], finding["line"]), ("bad.cu", 3))
        self.assertEqual(finding["notes"][-1]["message"], "this code is compiled with -DTILED=1")
        self.assertEqual(self.verdicts("good.cu"), [("proved", None)])
        self.assertEqual(self.rows("also read with", "good.cu"), ["-DTILED=1"])

    def test_the_architecture_decides_how_wide_a_wavefront_is(self):
        self.write({"leader.hip": """#include <hip/hip_runtime.h>
__global__ void elect(int *out) { if (threadIdx.x % warpSize == 0) out[threadIdx.x / 64] = threadIdx.x; }
void run(int *out) { elect<<<1, 128>>>(out); }"""})
        self.assertEqual(self.verdicts("--", "--offload-arch=gfx90a"), [("proved", None)])
        self.assertEqual(self.verdicts("--", "--offload-arch=gfx1100", "-mwavefrontsize64"), [("proved", None)])
        [finding] = self.report("--", "--offload-arch=gfx1100", status=1)["findings"]
        self.assertEqual(finding["check"], "overlapping-write")

    def test_a_region_behind_a_switch(self):
        self.write({"good.c": REGION % 1, "bad.c": REGION % 2})
        self.assertEqual(self.findings(), [("bad.c", 5)])
        self.assertEqual(self.verdicts("good.c"), [("proved", None)])

    def test_a_proof_is_conditional_if_another_build_has_the_kernel_too(self):
        self.write({"either.cu": f"#if defined(A) || defined(B)\n{CORRECT}#endif",
                    "value.cu": f"#if LEVEL > 2\n{CORRECT}#endif"})
        self.assertEqual(self.verdicts("either.cu"), [("inconclusive", ["'A' is defined"])])
        self.assertEqual(self.verdicts("value.cu"), [("inconclusive", ["'LEVEL' is 3"])])

    def test_what_the_flags_rule_out_is_not_analysed(self):
        self.write({"a.cu": f"#ifdef TILED\n{FAULTY}#endif"})
        self.assertEqual(self.verdicts("a.cu", "--", "-UTILED"), [("not-analysed", None)])

    def test_a_choice_that_the_file_insists_on(self):
        source = """#if defined(SINGLE)
            #define SHARE %d
            #else
            #error choose a precision
            #endif\n""" + BY_MACRO
        self.write({"good.cu": source % 1, "bad.cu": source % 2})
        self.assertEqual(self.places(), [("bad.cu", 7)])
        self.assertEqual(self.verdicts("good.cu"), [("inconclusive", ["'SINGLE' is defined"])])

    def test_a_switch_that_declares_what_the_file_uses(self):
        header = "#if WITH_GPU\n__device__ inline int slot(int id) { return id / %d; }\n#endif"
        source = """#include "%s.h"
            __global__ void fill(int *out) { out[slot(threadIdx.x)] = threadIdx.x; }\n""" + LAUNCH
        self.write({"good.h": header % 1, "good.cu": source % "good", "bad.h": header % 2, "bad.cu": source % "bad"})
        self.assertEqual(self.places(), [("bad.cu", 2)])
        self.assertEqual(self.places("bad.cu", "--", "-DWITH_GPU=0"), [])

    def test_if_0_is_a_comment(self):
        self.write({"a.cu": f"#if 0\n{FAULTY}#endif"})
        self.assertEqual(self.verdicts(), [])

    def test_a_body_for_a_newer_device(self):
        source = """__global__ void fill(int *out) {
            #if __CUDA_ARCH__ >= 900
              out[threadIdx.x / %d] = threadIdx.x;
            #endif
            }\n""" + LAUNCH
        self.write({"good.cu": source % 1, "bad.cu": source % 2})
        self.assertEqual(self.findings(), [("bad.cu", 3)])
        self.assertEqual(self.verdicts("good.cu"), [("proved", None)])
        self.assertEqual(self.verdicts("bad.cu", "--", "-arch=sm_80"), [("not-analysed", None)])

    def test_kernels_past_the_limit_are_listed(self):
        self.write({"a.cu": "".join(f"#ifdef USE_{n}\n{CORRECT.replace('fill', f'fill{n}')}#endif\n"
                                    for n in range(10))})
        self.assertEqual([status for status, _ in self.verdicts()],
                         ["proved"] * 8 + ["not-analysed"] * 2)


class HostPass(Project):
    def test_host_code_does_not_see_the_architecture(self):
        source = """#ifdef __CUDA_ARCH__
            #define COUNT %d
            #else
            #define COUNT %d
            #endif\n""" + KERNEL % 1 + """void start() {
              int *out;
              cudaMalloc(&out, COUNT * sizeof(int));
              fill<<<1, 64>>>(out);
            }"""
        self.write({"good.cu": source % (32, 64), "bad.cu": source % (64, 32)})
        self.assertEqual(self.findings(), [("bad.cu", 7)])

    def test_a_kernel_need_not_make_sense_to_the_host_compiler(self):
        source = """#ifdef __CUDA_ARCH__
            #define ANYWHERE __host__ __device__
            #else
            #define ANYWHERE
            #endif
            ANYWHERE int slot(int id) { return id / %d; }
            __global__ void fill(int *out) { out[slot(threadIdx.x)] = threadIdx.x; }
            void start(int *out) {
            #ifndef __CUDA_ARCH__
              cudaDeviceSynchronize();
            #endif
              fill<<<1, 64>>>(out);
            }"""
        self.write({"good.cu": source % 1, "bad.cu": source % 2})
        self.assertEqual(self.findings(), [("bad.cu", 7)])
        self.assertEqual([each["status"] for each in self.report("good.cu")["kernels"]], ["proved"])

    def test_a_wait_that_only_the_host_compiler_sees(self):
        source = KERNEL % 1 + """int main() {
              int *out;
              cudaMallocManaged(&out, 256);
              fill<<<1, 64>>>(out);
            #%s __CUDA_ARCH__
              cudaDeviceSynchronize();
            #endif
              return out[0];
            }"""
        self.write({"good.cu": source % "ifndef", "bad.cu": source % "ifdef"})
        self.assertEqual(self.findings(), [("bad.cu", 11)])
