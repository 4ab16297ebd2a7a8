// Adds a barrier or a fence between two accesses of a kernel.
#include "Choices.h"
#include "Pragma.h"
#include "Proposer.h"

#include <fmt/format.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

using Reach = remedy::Barrier::Reach;

/// Kokkos has a class of its own for each back end.
bool isTeam(const VarDecl &variable) {
  const CXXRecordDecl *record = variable.getType().getNonReferenceType()->getAsCXXRecordDecl();
  return record && record->hasDefinition() &&
         !record->lookup(&variable.getASTContext().Idents.get("team_barrier")).empty();
}

class Barriers {
public:
  Barriers(Proposer &proposer, const remedy::Barrier &remedy)
      : proposer_(proposer), code_(proposer.code), remedy_(remedy), launch_(*remedy.launch),
        isShared_(proposer.program.objects[remedy.earlier->object].space == Space::Shared) {}

  void run() {
    if (!remedy_.later) return addAtEnd();
    removeNowait();
    const std::vector<Slot> slots = code_.slotsBetween(remedy_.earlier->site, remedy_.later->site);
    const Spot spot = code_.spotAt(remedy_.later->site);
    const bool isOneStatement = sharesStatement(spot);
    // Lanes that meet only each other need no more than a barrier of their warp, and the rest of
    // the block may not come by. A block of one warp takes either.
    std::vector<Reach> reaches{remedy_.reach};
    if (remedy_.reach != Reach::Cluster && spot && hasWarpBarrier(*spot.source))
      reaches.push_back(remedy_.reach == Reach::Warp ? Reach::Group : Reach::Warp);
    constexpr std::size_t MaxSlots = 6;
    for (const Reach reach : reaches) {
      if (isOneStatement && remedy_.earlier->order < remedy_.later->order) split(spot, reach);
      for (const Slot &slot : llvm::ArrayRef(slots).take_front(MaxSlots))
        if (!isUnderOwnTest(code_, slot.statement))
          add(slot, reach);
        else if (&slot == slots.data() && !slot.isAfter)
          addInChoice(slot.statement, reach);
    }
    // A test of an id may hold for all, or for whole warps.
    for (const Reach reach : reaches)
      if (!slots.empty()) add(slots.front(), reach);
  }

private:
  static bool hasWarpBarrier(const Source &source) {
    return source.language().CUDA && !source.language().HIP;
  }

  bool sharesStatement(const Spot &later) {
    const std::vector<Spot> ones = code_.spotAt(remedy_.earlier->site).statements();
    const std::vector<Spot> others = later.statements();
    return !ones.empty() && !others.empty() && &ones.back().node() == &others.back().node() &&
           remedy_.earlier->site->caller == remedy_.later->site->caller;
  }

  /// A barrier as the function already writes it.
  std::string ownBarrier(const Spot &spot) {
    for (const Barrier &barrier : launch_.barriers) {
      if (barrier.needsAll || barrier.wholeGrid || barrier.width != 0 ||
          !(isShared_ ? barrier.fencesShared : barrier.fencesGlobal))
        continue;
      const std::vector<Spot> statements = code_.spotAt(barrier.site).statements();
      for (const Spot &statement : llvm::reverse(statements)) {
        const auto *call = dyn_cast<Expr>(&statement.node());
        const std::string text = statement.source->statementOf(statement.node()).text();
        if (call && statement.source == spot.source && isa<CallExpr>(call->IgnoreImplicit()) &&
            call->getType()->isVoidType() && spot.canName(*call, statement) &&
            StringRef(text).ends_with(";") && text.find_first_of("\r\n") == std::string::npos)
          return text;
      }
    }
    return "";
  }

  /// Empty if the code there has no means to write one.
  std::string barrierAt(const Spot &spot, Reach reach) {
    const LangOptions &language = spot.source->language();
    for (const VarDecl *variable : spot.variables()) {
      const StringRef type = classNameOf(variable->getType());
      if (reach == Reach::Cluster && type == "cluster_group")
        return variable->getName().str() + ".sync();";
      if (reach != Reach::Cluster && isTeam(*variable))
        return variable->getName().str() + ".team_barrier();";
    }
    if (reach == Reach::Cluster) return "";
    if (reach == Reach::Warp && hasWarpBarrier(*spot.source)) return "__syncwarp();";
    if (launch_.isRegion) return launch_.hasGroups && language.OpenMP ? "#pragma omp barrier" : "";
    if (std::string own = ownBarrier(spot); !own.empty()) return own;
    if (language.OpenCL)
      return fmt::format("barrier(CLK_{}_MEM_FENCE);", isShared_ ? "LOCAL" : "GLOBAL");
    if (language.CUDA) return "__syncthreads();";
    return syclBarrier(spot);
  }

  std::string syclBarrier(const Spot &spot) const {
    for (const VarDecl *variable : spot.variables()) {
      const StringRef type = classNameOf(variable->getType());
      // The parameter of a generic lambda is what the launch gives it.
      const bool isGeneric = isa<ParmVarDecl>(variable) && variable->getType()->isDependentType() &&
                             variable->getDeclContext() != spot.function;
      if (type == "group") return fmt::format("group_barrier({});", variable->getName().str());
      if (type == "nd_item" || isGeneric)
        return fmt::format("sycl::group_barrier({}.get_group());", variable->getName().str());
    }
    return "";
  }

  void add(const Slot &slot, Reach reach) {
    const std::string barrier = barrierAt(slot.statement, reach);
    proposer_.offer(Editor().require(!barrier.empty()).insert(slot, {barrier}),
                    "add " + StringRef(barrier).rtrim(';').str(), Effect::Orders);
  }

  //   if (t < j) { sum = dot(row[t], column); column[t] = sum; }
  void addInChoice(const Spot &statement, Reach reach) {
    const std::vector<Spot> around = statement.statements();
    const Spot *outer = around.size() < 2 ? nullptr : &around[around.size() - 2];
    if (!outer || !isa<IfStmt>(outer->node()) || !isa<CompoundStmt>(statement.parent())) return;
    const auto siblings = childrenOf(*statement.parent());
    const std::size_t position = llvm::find(siblings, &statement.node()) - siblings.begin();
    const std::string barrier = barrierAt(*outer, reach);
    Editor editor;
    if (cast<IfStmt>(outer->node()).getThen() == statement.parent() && position > 0)
      splitChoice(editor.require(!barrier.empty()), *outer, position, barrier);
    proposer_.offer(editor, "split the 'if', and add " + StringRef(barrier).rtrim(';').str(),
                    Effect::Orders);
  }

  void addAtEnd() {
    const Spot spot = code_.spotAt(chainOf(remedy_.earlier->site).front());
    if (const auto *body = spot ? dyn_cast<CompoundStmt>(spot.path.front()) : nullptr)
      add({spot.upTo(1).below(*body->body_back()), true}, remedy_.reach);
  }

  void removeNowait() {
    for (const Pragma &pragma : pragmasAround(code_.spotAt(remedy_.earlier->site)))
      if (const Clause *nowait = pragma.find("nowait"); nowait && !pragma.find("target")) {
        Editor editor;
        removeFromList(editor, nowait->whole);
        proposer_.offer(editor, "remove 'nowait'", Effect::Orders);
      }
  }

  /// All work-items load before any stores.
  ///   if (t >= step) sums[t] += sums[t - step];
  void split(const Spot &spot, Reach reach) {
    const Source &source = *spot.source;
    const std::vector<Spot> statements = spot.statements();
    const auto *statement = dyn_cast<Expr>(&statements.back().node());
    const auto *store = statement ? dyn_cast<BinaryOperator>(statement->IgnoreImplicit()) : nullptr;
    if (!store || !store->isAssignmentOp() ||
        store->getLHS()->HasSideEffects(source.context(), false))
      return;
    const Expr &value = *store->getRHS();
    const std::string name = spot.freshName("loaded");
    const QualType type = value.IgnoreImpCasts()->getType();
    const std::string declared =
        source.language().CPlusPlus
            ? "auto"
            : source.context().removeAddrSpaceQualType(type).getUnqualifiedType().getAsString(
                  source.context().getPrintingPolicy());
    const auto offer = [&](const Spot &whole, const std::string &load) {
      const std::string barrier = barrierAt(whole, reach);
      proposer_.offer(
          Editor()
              .require(!barrier.empty() && (type->isArithmeticType() || type->isVectorType() ||
                                            type->isDependentType()))
              .replace(source.passageOf(value), name)
              .surround(whole, {fmt::format("const {} {} = {};", declared, name, load), barrier},
                        {}),
          "load first, and store after " + StringRef(barrier).rtrim(';').str(), Effect::Orders);
    };
    const Spot *outer = statements.size() < 2 ? nullptr : &statements[statements.size() - 2];
    const auto *choice = outer ? dyn_cast<IfStmt>(&outer->node()) : nullptr;
    if (choice && !choice->getElse() && !readsMemory(source, choice->getCond()) &&
        !choice->getCond()->HasSideEffects(source.context(), false) &&
        (choice->getThen() == statement || childrenOf(*choice->getThen()).size() == 1))
      offer(*outer,
            fmt::format("{} ? {} : 0", source.textOf(*choice->getCond()), source.textOf(value)));
    offer(statements.back(), source.textOf(value));
  }

  Proposer &proposer_;
  Code &code_;
  const remedy::Barrier &remedy_;
  const Launch &launch_;
  bool isShared_;
};

} // namespace

void propose(Proposer &proposer, const remedy::Barrier &remedy) {
  Barriers(proposer, remedy).run();
}

void propose(Proposer &proposer, const remedy::Fence &remedy) {
  const std::vector<Spot> statements = proposer.code.spotAt(remedy.signal).statements();
  if (!statements.empty() && statements.back().source->language().CUDA)
    proposer.offer(Editor().insert({statements.back()}, {"__threadfence();"}),
                   "add __threadfence()", Effect::Orders);
}

//   #pragma acc loop independent
//   for (int k = 1; k < n; ++k) load[k] += load[k - 1];
void propose(Proposer &proposer, const remedy::Sequence &remedy) {
  for (const Pragma &pragma : pragmasAround(proposer.code.spotAt(remedy.earlier)))
    if (const Clause *promise = pragma.find("independent"))
      proposer.offer(Editor().replace(promise->whole, "seq"),
                     "run the loop's iterations in order, with 'seq'", Effect::Orders);
}

} // namespace hetcheck::repair
