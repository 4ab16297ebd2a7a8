#include "Kokkos.h"

#include "Cuda/Runtime.h"

namespace hetcheck::kokkos {
namespace {

constexpr Advice Repairs{"call Kokkos::fence(), or fence() on the instance, before this",
                         "give both one execution space instance, or fence the first",
                         "call Kokkos::deep_copy to the mirror before this, or modify and sync a "
                         "DualView",
                         Advice::Library::Kokkos};

} // namespace

void submit(ApiContext &api, Term stream, Command command) {
  command.queue = queueOf(api, stream);
  command.advice = &Repairs;
  api.emit(std::move(command));
}

void addKokkos(ApiContext &api) {
  for (const char *name : {"Kokkos", "KokkosBlas", "KokkosGraph", "KokkosKernels", "KokkosSparse"})
    api.follow(name);
  const auto passOn = [](Call &) { return Outcome(); };
  api.on(
      "Kokkos::deep_copy Kokkos::fence Kokkos::create_mirror_view_and_copy Kokkos::DualView::sync* "
      "KokkosBlas::* KokkosGraph::Experimental::graph_color* KokkosSparse::spgemm_* "
      "KokkosSparse::spmv",
      passOn, Relevance::Relevant);
  api.on("Kokkos::__model::fence", [](Call &call) {
    return call.api.emit(Wait{"fence", Wait::Kind::Queue, {queueOf(call.api, call.value(0))}}),
           Done;
  });
  api.on("Kokkos::__model::fence_all",
         [](Call &call) { return call.api.emit(Wait{"fence"}), Done; });
  api.on("Kokkos::__model::new_stream", [](Call &call) {
    const Term stream = call.api.newHandle("the instance");
    return declareStream(call.api, stream, call.api.constant(1)), stream;
  });
  addLaunches(api);
  addMemory(api);
  addAtomics(api);
}

} // namespace hetcheck::kokkos
