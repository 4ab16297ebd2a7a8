// WMMA: a warp loads and stores tiles of a matrix.
#include "Cuda.h"
#include "Lanes.h"

namespace hetcheck {
using namespace clang;
namespace {

/// The positions of a fragment's template arguments.
enum Parameter : std::uint8_t { Use, M, N, K, Element, Layout };

// Which lane touches which element is unspecified, so the first is taken to touch the whole tile.
Outcome transferTile(Call &call) {
  ApiContext &api = call.api;
  const bool loads = call.name.starts_with("load");
  if (call.size() < 3) return {};
  const Argument &fragment = call.arguments[loads ? 0 : 1];
  const std::size_t pointer = loads ? 1 : 0;
  const QualType element = call.arguments[pointer].type->getPointeeType();
  const auto named = [&](Parameter which) {
    return api.className(ApiContext::typeArgument(fragment.type, which));
  };
  const auto rows = ApiContext::integerArgument(fragment.type, named(Use).ends_with("_b") ? K : M);
  const auto columns =
      ApiContext::integerArgument(fragment.type, named(Use).ends_with("_a") ? K : N);
  // Elements of less than a byte lie behind a pointer to void.
  if (!rows || !columns || element.isNull() || element->isVoidType()) return {};

  const Term byColumns =
      call.size() > 3 ? call.value(3) : api.constant(named(Layout).ends_with("col_major"));
  const Term lines = ite(byColumns, api.constant(*columns), api.constant(*rows));
  const Term length = ite(byColumns, api.constant(*rows), api.constant(*columns));
  const std::int64_t bytes = api.sizeOf(element);
  const Term start = call.value(pointer);
  const Term pitch = call.value(2) * bytes;
  asOneWarp(api, call.name.str() + "()", [&] {
    api.branch(negation(laneOf(api)), [&] {
      api.forAll(lines, [&](Term line) {
        api.touch(start + line * pitch, length * bytes,
                  loads ? AccessKind::Read : AccessKind::Write);
      });
    });
  });
  if (loads) api.setContents(fragment.term, api.constant(api.sizeOf(fragment.type)), Fill::Data);
  return Done;
}

/// These change only the registers of the fragment that they are given first.
Outcome compute(Call &call) {
  if (call.size() == 0) return {};
  ApiContext &api = call.api;
  api.setContents(call.address(0), api.constant(api.sizeOf(call.arguments[0].type)), Fill::Data);
  return Done;
}

} // namespace

void asOneWarp(ApiContext &api, std::string_view name, llvm::function_ref<void()> access) {
  const unsigned width = api.launch()->warpSize;
  api.barrier(name, width);
  access();
  api.barrier(name, width);
}

void addMatrixFragments(ApiContext &api) {
  api.on("nvcuda::wmma::load_matrix_sync nvcuda::wmma::store_matrix_sync", inKernels(transferTile));
  api.on("nvcuda::wmma::mma_sync nvcuda::wmma::bmma_sync", inKernels(compute));
}

} // namespace hetcheck
