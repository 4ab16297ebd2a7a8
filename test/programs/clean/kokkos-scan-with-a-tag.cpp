// The tag also says which operator has the type of the running sum.
#include <Kokkos_Core.hpp>

struct Count {};
struct Offsets {};
struct Rows {
  Kokkos::View<int *> counts, offsets;
  KOKKOS_FUNCTION void operator()(const Count &, int row) const { counts(row) = row % 5; }
  KOKKOS_FUNCTION void operator()(const Offsets &, int row, int &sum, bool isFinal) const {
    sum += counts(row);
    if (isFinal) offsets(row + 1) = sum;
  }
};

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const Rows rows{Kokkos::View<int *>("counts", 90), Kokkos::View<int *>("offsets", 91)};
  Kokkos::parallel_for(Kokkos::RangePolicy<Count>(0, 90), rows);
  Kokkos::parallel_scan(Kokkos::RangePolicy<Offsets>(0, 90), rows);
}
