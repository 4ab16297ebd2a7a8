#include "Parses.h"

#include <clang/AST/ASTContext.h>

namespace hetcheck {
namespace {

/// Syntax trees that nothing uses are freed while all together take more than this. Clang needs
/// about as much again beside them.
constexpr std::size_t MaxBytes = std::size_t{256} << 20;
/// What an empty source takes, beside its tree.
constexpr std::size_t BytesOfStart = std::size_t{4} << 20;

} // namespace

std::optional<Parsed> SharedParse::withChoices(std::map<std::string, std::string> choices) {
  Completion completion = parsed.completion;
  completion.choices = std::move(choices);
  return llvm::expectedToOptional(parseAgain(
      parsed.command, completion, {.precompiled = parsed.precompiled, .inputs = &inputs}));
}

void SharedParse::addInputsTo(Inputs &all) const {
  for (const auto &[path, stamp] : inputs) addInput(all, path, stamp);
}

llvm::Expected<std::shared_ptr<SharedParse>> Parses::get(const Compilation &command,
                                                         const BuildConfiguration &configuration,
                                                         HeaderSource header) {
  std::vector<std::string> parts = command.identity();
  parts.insert(parts.end(), {command.file, command.flags.cudaArchitecture});
  Key key(Cache::keyOf(parts), configuration);
  if (const auto found = llvm::find_if(kept_, [&](const auto &each) { return each.first == key; });
      found != kept_.end()) {
    kept_.splice(kept_.end(), kept_, found);
    return found->second;
  }
  makeRoom();
  const auto made = std::make_shared<SharedParse>();
  made->header = header();
  if (made->header)
    made->inputs.insert(made->header->inputs().begin(), made->header->inputs().end());
  if (llvm::Error error =
          parse(command, {.precompiled = made->header ? made->header->payload() : "",
                          .inputs = &made->inputs,
                          .configuration = configuration})
              .moveInto(made->parsed))
    return error;
  made->bytes = made->parsed.unit->context().getASTAllocatedMemory();
  return kept_.emplace_back(std::move(key), made).second;
}

void Parses::makeRoom() {
  std::size_t bytes = 0;
  for (const auto &[key, parse] : kept_) bytes += BytesOfStart + parse->bytes;
  kept_.remove_if([&](const auto &each) {
    if (bytes <= MaxBytes || each.second.use_count() > 1) return false;
    bytes -= BytesOfStart + each.second->bytes;
    return true;
  });
}

} // namespace hetcheck
