#include "hetcheck/Frontend/Inventions.h"

#include "ParsedUnit.h"
#include "hetcheck/Frontend/Paths.h"

#include <clang/AST/ASTContext.h>

namespace hetcheck {

bool hasPremise(const Parsed &parsed, const std::string &key) {
  const auto &unit = static_cast<const ParsedUnit &>(*parsed.unit);
  const auto isIt = [&](const Premise &premise) { return premise.key == key; };
  return llvm::any_of(llvm::make_second_range(unit.standIns()), isIt) ||
         llvm::any_of(unit.recording().instancePremises,
                      [&](const auto &instance) { return llvm::any_of(instance.second, isIt); });
}

Inventions inventionsOf(const Parsed &parsed) {
  auto &unit = static_cast<ParsedUnit &>(*parsed.unit);
  Inventions inventions;
  for (const auto &[line, premise] : unit.standIns()) inventions.standIns.insert(premise.condition);
  for (const auto &[function, premises] : unit.recording().instancePremises) {
    std::string name;
    llvm::raw_string_ostream stream(name);
    function->getNameForDiagnostic(stream, unit.context().getPrintingPolicy(), /*Qualified=*/true);
    inventions.instances.insert(name);
  }
  for (const RemovedCode &code : unit.removedCode())
    if (code.admittedBy && !code.admittedBy->isHostPass &&
        (!code.kernels.empty() || code.needsOtherArchitecture))
      inventions.configurations.insert(code.admittedBy->describe());
  for (const auto &[path, text] : parsed.completion.respeltFiles)
    inventions.respeltFiles.insert(canonicalPath(path));
  return inventions;
}

} // namespace hetcheck
