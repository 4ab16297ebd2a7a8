// The volume is given columns first, so 40 rows are copied from a grid of 12.
// Repaired: the volume, offsets and dimensions are all given rows first.
#include <array>
#include <omp.h>
#include <vector>
using Dims = std::array<size_t, 2>;

int main() {
  constexpr size_t rows = 12, cols = 42;
  std::vector<double> grid(rows * cols, 1.0);
  const int dev = omp_get_default_device(), host = omp_get_initial_device();
  void *interior = omp_target_alloc((rows - 2) * (cols - 2) * sizeof(double), dev);
  const Dims whole{rows, cols}, inner{rows - 2, cols - 2}, corner{1, 1}, origin{0, 0};
#ifdef FIXED
  const Dims volume{rows - 2, cols - 2};
#else
  const Dims volume{cols - 2, rows - 2};
#endif
  int rc = omp_target_memcpy_rect(interior, grid.data(), sizeof(double), 2, volume.data(), // expect: rect-geometry
                                  origin.data(), corner.data(), inner.data(), whole.data(), dev, host);
  omp_target_free(interior, dev);
  return rc;
}
