// Correct on a GPU: no kernel needs what the host leaves in a mirror.
#include <Kokkos_Core.hpp>

#include <cstdio>

using Vector = Kokkos::View<double *>;
constexpr int Length = 400;

static void show(const Vector &view) {
  std::printf("%f\n", Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view)(0));
}

static void twice(const Vector &in, const Vector &out) {
  Kokkos::parallel_for(Length, KOKKOS_LAMBDA(int i) { out(i) += 2 * in(i); }); // possible: missing-copy-back
}

static void inParts(const Vector &in, const Vector &out) {
  const auto mirror = Kokkos::create_mirror_view(in);
  for (int first = 0; first < Length; first += 100) {
    for (int i = first; i < first + 100; ++i) mirror(i) = i + 1;
    const auto part = Kokkos::make_pair(first, first + 100);
    Kokkos::deep_copy(Kokkos::subview(in, part), Kokkos::subview(mirror, part));
    Kokkos::parallel_for(100, KOKKOS_LAMBDA(int i) { out(first + i) = in(first + i); });
  }
  show(out);
}

static void forAnotherView(const Vector &shape, const Vector &in, const Vector &out) {
  const auto mirror = Kokkos::create_mirror_view(shape);
  Kokkos::deep_copy(mirror, 1.0);
  Kokkos::deep_copy(in, mirror);
  twice(in, out);
  show(out);
}

static void clearedLikeTheView(const Vector &in, const Vector &out) {
  Kokkos::deep_copy(Kokkos::create_mirror_view(in), 0.0);
  twice(in, out);
  show(out);
}

static void asScratch(const Vector &in, const Vector &out) {
  const auto mirror = Kokkos::create_mirror_view(in);
  for (int i = 0; i < Length; ++i) mirror(i) = i;
  Kokkos::deep_copy(in, mirror);
  for (int i = 0; i < Length; ++i) mirror(i) *= 2;
  std::printf("%f\n", mirror(9));
  twice(in, out);
  show(out);
}

static void toStartAfresh(const Vector &in, const Vector &out) {
  Kokkos::parallel_for(Length, KOKKOS_LAMBDA(int i) { in(i) = i + 1; });
  twice(in, out);
  const auto source = Kokkos::create_mirror_view(in);
  source(200) = 1;
  Kokkos::deep_copy(in, source); // possible: missing-copy-back
  twice(in, out);
  show(out);
}

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const auto vector = [] { return Vector("vector", Length); };
  inParts(vector(), vector());
  forAnotherView(vector(), vector(), vector());
  clearedLikeTheView(vector(), vector());
  asScratch(vector(), vector());
  toStartAfresh(vector(), vector());
}
