// Brings a barrier to where the whole group reaches it.
#include "Choices.h"
#include "Proposer.h"

#include <clang/AST/StmtCXX.h>
#include <fmt/format.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

class Hoister {
public:
  Hoister(Proposer &proposer, const remedy::Hoist &remedy, std::vector<Spot> statements)
      : proposer_(proposer), remedy_(remedy), statements_(std::move(statements)),
        barrier_(statements_.back()), source_(*barrier_.source),
        text_(source_.statementOf(barrier_.node()).text()) {}

  void run() {
    const auto *call = dyn_cast<Expr>(&barrier_.node());
    if (!call || !call->getType()->isVoidType()) return;
    if (statements_.size() > 1)
      if (const auto *choice = dyn_cast<IfStmt>(&statements_[statements_.size() - 2].node()))
        leaveChoice(*choice, statements_[statements_.size() - 2]);
    passLabel();
    keepLeavers(proposer_, remedy_, statements_.front());
    narrow();
  }

private:
  void offer(const Editor &editor) {
    proposer_.offer(editor,
                    fmt::format("move {} to where the whole {} reaches it",
                                StringRef(text_).rtrim(';').str(), remedy_.launch->words->group),
                    Effect::Orders);
  }

  //   if (t < step) { sums[t] += sums[t + step]; __syncthreads(); }
  void leaveChoice(const IfStmt &choice, const Spot &spot) {
    if (!choice.getElse() && onlyStatementOf(choice.getThen()) == &barrier_.node())
      return offer(Editor()
                       .require(isStable(source_, *choice.getCond(), {}))
                       .require(!hasConditional(source_.statementOf(choice)))
                       .replace(source_.statementOf(choice), text_));
    const auto siblings = childrenOf(*barrier_.parent());
    if (!isa<CompoundStmt>(barrier_.parent())) return;
    const std::size_t position = llvm::find(siblings, &barrier_.node()) - siblings.begin();
    if (position == 0 || position + 1 == siblings.size())
      return offer(Editor().remove(barrier_).insert({spot, position != 0}, {text_}));

    Editor editor;
    splitChoice(editor.remove(barrier_), spot, position + 1, text_);
    offer(editor);
  }

  //   if (t != 0) goto join;   best = value;   barrier(CLK_LOCAL_MEM_FENCE);
  //   join: out[t] = best;
  void passLabel() {
    const auto siblings = childrenOf(*barrier_.parent());
    const auto label = std::find_if(llvm::find(siblings, &barrier_.node()), siblings.end(),
                                    llvm::IsaPred<LabelStmt>);
    if (label != siblings.end())
      offer(Editor().remove(barrier_).insert({barrier_.upTo(barrier_.path.size() - 1)
                                                  .below(**label)
                                                  .below(*childrenOf(**label).back())},
                                             {text_}));
  }

  //   if (warp == 0) { scale = factor[lane]; __syncthreads(); factor[lane] = scale; }
  void narrow() {
    if (text_ == "__syncthreads();" && !source_.language().HIP)
      proposer_.offer(Editor().replace(source_.statementOf(barrier_.node()), "__syncwarp();"),
                      "synchronise only the warp", Effect::Orders);
  }

  Proposer &proposer_;
  const remedy::Hoist &remedy_;
  std::vector<Spot> statements_;
  const Spot &barrier_;
  const Source &source_;
  std::string text_;
};

} // namespace

void propose(Proposer &proposer, const remedy::Hoist &remedy) {
  if (std::vector<Spot> statements = proposer.code.spotAt(remedy.barrier).statements();
      !statements.empty() && statements.back().source->statementOf(statements.back().node()))
    Hoister(proposer, remedy, std::move(statements)).run();
}

} // namespace hetcheck::repair
