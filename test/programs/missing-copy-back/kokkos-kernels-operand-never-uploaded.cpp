// Only routines of Kokkos Kernels read the vector.
#include <Kokkos_Core.hpp>
#include <KokkosBlas.hpp>
#include <KokkosSparse_CrsMatrix.hpp>
#include <KokkosSparse_spmv.hpp>

#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  using Matrix = KokkosSparse::CrsMatrix<double, int, Kokkos::DefaultExecutionSpace, void, int>;
  const Matrix::row_map_type::non_const_type rows("rows", 101);
  const Matrix::index_type columns("columns", 100);
  const Matrix::values_type values("values", 100);
  Kokkos::parallel_for(100, KOKKOS_LAMBDA(int i) { rows(i + 1) = i + 1, columns(i) = i; });
  KokkosBlas::fill(values, 2.0);
  const Matrix diagonal("diagonal", 100, 100, 100, values, rows, columns);

  const Kokkos::View<double *> x("x", 100), y("y", 100), z("z", 100);
  const Kokkos::View<double **> dense("dense", 100, 100);
  const auto mirror = Kokkos::create_mirror_view(x);
  for (int i = 0; i < 100; ++i) mirror(i) = i;
#ifdef FIXED
  Kokkos::deep_copy(x, mirror);
#endif
  KokkosSparse::spmv("N", 1.0, diagonal, x, 0.0, y); // expect: missing-copy-back // says: spmv reads 'x'
  KokkosBlas::gemv("N", 1.0, dense, y, 0.0, z);
  KokkosBlas::axpby(2.0, y, 1.0, z);
  KokkosBlas::scal(z, 0.5, z);
  std::printf("%f %f\n", KokkosBlas::dot(y, z), KokkosBlas::nrm2(z));
}
