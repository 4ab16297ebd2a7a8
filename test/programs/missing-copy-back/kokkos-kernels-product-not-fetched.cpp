// The values of a product of sparse matrices stay on the device.
#include <Kokkos_Core.hpp>
#include <KokkosKernels_Handle.hpp>
#include <KokkosSparse_CrsMatrix.hpp>
#include <KokkosSparse_spgemm.hpp>

#include <cstdio>

using Space = Kokkos::DefaultExecutionSpace;
using Matrix = KokkosSparse::CrsMatrix<double, int, Space, void, int>;

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Matrix::row_map_type::non_const_type rows("rows", 101);
  const Matrix::index_type columns("columns", 100);
  const Matrix::values_type values("values", 100);
  Kokkos::parallel_for(100, KOKKOS_LAMBDA(int i) { rows(i + 1) = i + 1, columns(i) = i, values(i) = 2; });
  const Matrix diagonal("diagonal", 100, 100, 100, values, rows, columns);

  KokkosKernels::Experimental::KokkosKernelsHandle<int, int, double, Space, Space::memory_space,
                                                   Space::memory_space> handle;
  handle.create_spgemm_handle(KokkosSparse::SPGEMM_KK);
  Matrix square;
  KokkosSparse::spgemm_symbolic(handle, diagonal, false, diagonal, false, square);
  KokkosSparse::spgemm_numeric(handle, diagonal, false, diagonal, false, square);
  const auto mirror = Kokkos::create_mirror_view(square.values);
#ifdef FIXED
  Kokkos::deep_copy(mirror, square.values);
#endif
  std::printf("%f\n", mirror(0)); // expect: missing-copy-back // says: 'values' has not been copied back
}
