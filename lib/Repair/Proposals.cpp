#include "hetcheck/Repair/Proposals.h"

#include "Proposer.h"

namespace hetcheck {

void repair::Proposer::offer(const Editor &editor, std::string description, Effect effect) {
  constexpr std::size_t MaxRepairs = 10;
  std::vector<Edit> edits = editor.edits();
  if (!edits.empty() && repairs.size() < MaxRepairs &&
      std::ranges::count(repairs, edits, &Repair::edits) == 0)
    repairs.push_back({std::move(description), std::move(edits), effect == Effect::Orders,
                       effect == Effect::Guess});
}

void proposeRepairs(std::span<Finding> findings, const Program &program,
                    std::span<Unit *const> units,
                    const std::map<std::string, std::string> &editedFiles) {
  repair::Code code(units, editedFiles);
  for (Finding &finding : findings) {
    const std::shared_ptr<const Remedy> remedy = std::move(finding.remedy);
    if (!remedy || finding.confidence != Confidence::Certain) continue;
    repair::Proposer proposer{code, program};
    std::visit([&](const auto &what) { repair::propose(proposer, what); }, remedy->what);
    finding.repairs = std::move(proposer.repairs);
  }
}

} // namespace hetcheck
