"""Kernels of programming models that are not analysed are listed, and fail --strict."""

from project import CORRECT, Project

THRUST = """#include <thrust/iterator/reverse_iterator.h>
#include <thrust/transform.h>
struct Twice { __device__ int operator()(int x) const { return 2 * x; } };
void run(int *a) {
  thrust::transform(thrust::device, a, a + 9, thrust::make_reverse_iterator(a + 20), Twice());
  thrust::transform(thrust::device, a, a + 9, a, Twice());
  thrust::transform(a, a + 9, a, thrust::negate<int>());
  thrust::transform(thrust::host, a, a + 9, a, [](int x) { return x; });
}
"""
FORTRAN = """! attributes(global) subroutine old(x)
ATTRIBUTES(GLOBAL) SUBROUTINE Saxpy(x)
  !$cuf kernel do <<<*, *>>>
  !$acc data copy(x)
  !$ACC parallel loop
  !$acc end parallel
  !$omp target data map(x)
  !$omp target teams
  !$omp parallel do
"""


class Unread(Project):
    def listed(self, *arguments):
        return [(kernel["name"], kernel["path"], kernel["line"])
                for kernel in self.report(*arguments)["kernels"]
                if kernel["status"] == "not-analysed"]

    def test_each_model(self):
        for code, name in [
            ('Kokkos::parallel_for("fill", n, KOKKOS_LAMBDA(int i) {});', "Kokkos::parallel_for"),
            ("using namespace Kokkos; parallel_reduce(n, sum);", "Kokkos::parallel_reduce"),
            ("RAJA::forall<RAJA::cuda_exec<256>>(range, body);", "RAJA::forall"),
        ]:
            with self.subTest(name):
                self.write({"a.cpp": "\n" + code})
                self.assertEqual(self.listed(), [(name, "a.cpp", 2)])
                self.assertEqual(self.statuses(status=0), {"a.cpp": "partial"})
                self.check("--strict", status=1)

    def test_thrust_with_own_code_over_iterators_that_are_not_followed(self):
        self.write({"a.cu": THRUST})
        self.assertEqual(self.listed(), [("thrust::transform", "a.cu", 5)])
        self.check("--strict", status=1)

    def test_fortran(self):
        self.write({"a.cuf": FORTRAN, "b.f": "C$ACC KERNELS", "plain.F90": "program plain"})
        self.assertEqual(self.listed(), [
            ("Saxpy", "a.cuf", 2), ("cuf kernel", "a.cuf", 3), ("acc parallel", "a.cuf", 5),
            ("omp target", "a.cuf", 8), ("acc kernels", "b.f", 1)])
        self.check("--strict", "plain.F90", status=0)

    def test_what_is_no_kernel_of_the_project(self):
        call = "RAJA::forall<Gpu>(range, body);\n"
        self.write({"a.cpp": f"// {call}#if 0\n#if X\n#endif\n{call}#endif\n"
                    "RAJA::forall<RAJA::seq_exec>(range, body);\n#include <core.hpp>",
                    "third_party/core.hpp": call})
        self.assertEqual(self.listed(), [])
        self.check("--strict", status=0)

    def test_a_header_is_listed_once_and_through_its_includer(self):
        self.write({"a.cu": '#include "loop.h"\n' + CORRECT,
                    "loop.h": "#if 0\n#else\n#define LOOP RAJA::forall<Gpu>(range, body)\n#endif"})
        for arguments in [[], ["a.cu"]]:
            self.assertEqual(self.listed(*arguments), [("RAJA::forall", "loop.h", 3)])

    def test_the_variants_of_a_metadirective(self):
        source = """void fill(int *a) {
#pragma omp metadirective when(%s: target teams distribute parallel for) default(parallel for)
  for (int i = 0; i < 99; ++i) a[0] += i;
}"""
        for selector, status in [("user = {condition(1)}", "faulty"),
                                 ("device = {arch(nvptx)}", "faulty"),
                                 ("user = {condition(0)}", "not-analysed")]:
            self.write({"a.c": source % selector})
            self.assertEqual([kernel["status"] for kernel in self.report()["kernels"]], [status])
