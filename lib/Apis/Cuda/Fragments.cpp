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
  Evaluator &evaluator = call.evaluator;
  const bool loads = call.name.starts_with("load");
  if (call.size() < 3) return {};
  const Argument &fragment = call.arguments[loads ? 0 : 1];
  const std::size_t pointer = loads ? 1 : 0;
  const QualType element = call.arguments[pointer].type->getPointeeType();
  const auto named = [&](Parameter which) {
    return evaluator.className(Evaluator::typeArgument(fragment.type, which));
  };
  const auto rows = Evaluator::integerArgument(fragment.type, named(Use).ends_with("_b") ? K : M);
  const auto columns =
      Evaluator::integerArgument(fragment.type, named(Use).ends_with("_a") ? K : N);
  // Elements of less than a byte lie behind a pointer to void.
  if (!rows || !columns || element.isNull() || element->isVoidType()) return {};

  const Term byColumns =
      call.size() > 3 ? call.value(3) : evaluator.constant(named(Layout).ends_with("col_major"));
  const Term lines = ite(byColumns, evaluator.constant(*columns), evaluator.constant(*rows));
  const Term length = ite(byColumns, evaluator.constant(*rows), evaluator.constant(*columns));
  const std::int64_t bytes = evaluator.sizeOf(element);
  const Term start = call.value(pointer);
  const Term pitch = call.value(2) * bytes;
  asOneWarp(evaluator, call.name.str() + "()", [&] {
    evaluator.branch(negation(laneOf(evaluator)), [&] {
      evaluator.forAll(lines, [&](Term line) {
        evaluator.touch(start + line * pitch, length * bytes,
                        loads ? AccessKind::Read : AccessKind::Write);
      });
    });
  });
  if (loads)
    evaluator.setContents(fragment.term, evaluator.constant(evaluator.sizeOf(fragment.type)),
                          Fill::Data);
  return Done;
}

/// These change only the registers of the fragment that they are given first.
Outcome compute(Call &call) {
  if (call.size() == 0) return {};
  Evaluator &evaluator = call.evaluator;
  evaluator.setContents(call.address(0),
                        evaluator.constant(evaluator.sizeOf(call.arguments[0].type)), Fill::Data);
  return Done;
}

} // namespace

void asOneWarp(Evaluator &evaluator, std::string_view name, llvm::function_ref<void()> access) {
  const unsigned width = evaluator.launch()->warpSize;
  evaluator.barrier(name, width);
  access();
  evaluator.barrier(name, width);
}

void addMatrixFragments(Evaluator &evaluator) {
  evaluator.on("nvcuda::wmma::load_matrix_sync nvcuda::wmma::store_matrix_sync",
               inKernels(transferTile));
  evaluator.on("nvcuda::wmma::mma_sync nvcuda::wmma::bmma_sync", inKernels(compute));
}

} // namespace hetcheck
