// The extents take long to work out, and all that matters is that the policy has the same ones.
#include <Kokkos_Core.hpp>
#include <cstring>
#include <cstdio>

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  int rows = -1, columns = -1, total = -1;
  for (int i = 1; i + 1 < argc; ++i) {
    if (std::strcmp(argv[i], "-r") == 0) rows = std::atoi(argv[++i]);
    else if (std::strcmp(argv[i], "-c") == 0) columns = std::atoi(argv[++i]);
    else if (std::strcmp(argv[i], "-t") == 0) total = std::atoi(argv[++i]);
  }
  if (total == -1) total = rows == -1 || columns == -1 ? 1 << 20 : rows * columns;
  if (columns == -1) columns = rows != -1 ? total / rows : total > 512 ? 512 : total;
  if (rows == -1) rows = total / columns;
  if (rows < 0 || columns < 0 || rows * columns != total) return 1;
  Kokkos::View<double **> matrix("matrix", rows, columns);
  Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {rows, columns}), KOKKOS_LAMBDA(int y, int x) { matrix(y, x) = y - x; });
}
