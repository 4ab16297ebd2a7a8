// The list of neighbours is grown on the host, and only Kokkos Kernels reads its view.
#include <Kokkos_Core.hpp>
#include <KokkosGraph_Distance1Color.hpp>
#include <KokkosKernels_Handle.hpp>

#include <cstdio>
#include <vector>

using Space = Kokkos::DefaultExecutionSpace;
using Handle = KokkosKernels::Experimental::KokkosKernelsHandle<int, int, double, Space,
                                                                Space::memory_space, Space::memory_space>;
using Borrowed = Kokkos::View<int *, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

int main(int argc, char **argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  std::vector<int> starts(501), neighbours;
  for (int vertex = 0; vertex < 500; ++vertex) {
    if (vertex > 0) neighbours.push_back(vertex - 1);
    if (vertex < 499) neighbours.push_back(vertex + 1);
    starts[vertex + 1] = neighbours.size();
  }
  const Kokkos::View<int *> rows("rows", 501), entries("entries", neighbours.size());
  Kokkos::deep_copy(rows, Borrowed(starts.data(), 501));
#ifdef FIXED
  Kokkos::deep_copy(entries, Borrowed(neighbours.data(), neighbours.size()));
#endif
  Handle handle;
  handle.create_graph_coloring_handle();
  KokkosGraph::Experimental::graph_color(&handle, 500, 500, rows, entries); // expect: missing-copy-back // says: graph_color reads 'entries'
  std::printf("%d\n", int(handle.get_graph_coloring_handle()->get_num_colors()));
  handle.destroy_graph_coloring_handle();
}
