#include "LinkedFiles.h"

#include "CheckFile.h"
#include "Timings.h"
#include "hetcheck/Frontend/Inventions.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// Sources for one program, beside the first. Helpers that lead to no device get only some.
constexpr std::size_t MaxSources = 48, MaxBeforeHelpers = 32;
/// Templates take over a kilobyte for each token, so this is about 1 GiB. A library has
/// many files that each link the others, and less to gain.
constexpr std::size_t MaxTokens = 1'000'000, MaxTokensInLibrary = 400'000;
/// Tokens leave out libraries, whose headers can be nearly all of a syntax tree.
constexpr std::size_t MaxTreeBytes = std::size_t{768} << 20;
/// What an empty source costs, in tokens.
constexpr std::size_t TokensOfStart = 12'000;

bool hasTwoPasses(const Compilation &command) {
  return llvm::is_contained({Language::Cuda, Language::Hip}, command.language);
}

} // namespace

LinkedFiles::~LinkedFiles() {
  for (const Source &source : llvm::make_second_range(sources_))
    if (source.parse) source.parse->addInputsTo(inputs_);
}

void LinkedFiles::readAs(const Parsed &root) {
  const bool isHostPass = root.completion.configuration.isHostPass;
  for (auto &[path, source] : sources_) source.chosen.reset();
  if (std::exchange(isHostPass_, isHostPass) != isHostPass)
    std::erase_if(sources_, [&](const auto &each) {
      const SharedParse *parse = each.second.parse.get();
      if (!parse || !hasTwoPasses(parse->parsed.command)) return false;
      parse->addInputsTo(inputs_);
      return true;
    });
  choices_ = root.completion.choices;
  included_ = root.projectFiles;
}

const LinkGraph::Paths &LinkedFiles::ask(Question::Kind kind, const LinkName &name,
                                         const Unit &user) {
  // The text of a kernel that the host holds as a string is no file of the project.
  const std::string &asker = sources_.contains(user.file()) ? user.file() : root_.command.file;
  const auto [known, isNew] = linkage_.answers.try_emplace({kind, asker, name});
  if (isNew) known->second = project_.graph.answer(root_, known->first);
  return known->second;
}

LinkedFiles::Source LinkedFiles::parseSource(const Plan &plan) {
  const PhaseTimer timer(Phase::Link);
  Compilation command = plan.command;
  command.editedFiles = root_.command.editedFiles;
  auto parse = llvm::expectedToOptional(project_.parses.get(
      command, {.isHostPass = isHostPass_}, [&] { return project_.headers.obtain(plan.command); }));
  if (!parse) return {};
  const Parsed &parsed = (*parse)->parsed;
  linkage_.files.insert(parsed.projectFiles.begin(), parsed.projectFiles.end());
  linkage_.work += TokensOfStart + parsed.tokens;
  linkage_.errors += parsed.objections + parsed.mendedErrors.size();
  return {std::move(*parse)};
}

std::optional<Plan> LinkedFiles::planOf(const std::string &path) {
  auto plan = llvm::expectedToOptional(project_.planner.planPart(path, root_.variant));
  linkage_.sources[path] = plan ? resultKey(*plan, "") : "";
  return plan;
}

Unit *LinkedFiles::load(const std::string &path, std::size_t limit) {
  // Its definitions are in the unit that includes it.
  if (path == root_.command.file || llvm::is_contained(included_, path)) return nullptr;
  if (!sources_.contains(path)) {
    if (sources_.size() >= limit) {
      gaps_.insert(fmt::format("its program has more than the limit of {} other sources{}", limit,
                               limit < MaxSources ? " with helpers" : ""));
      return nullptr;
    }
    std::size_t tokens = 0;
    std::size_t bytes = 0;
    for (const Source &source : llvm::make_second_range(sources_)) {
      if (!source.parse) continue;
      tokens += TokensOfStart + source.parse->parsed.tokens;
      bytes += source.parse->bytes;
    }
    if (tokens >= (hasMain_ ? MaxTokens : MaxTokensInLibrary) || bytes >= MaxTreeBytes) {
      gaps_.insert("its program's other sources are past the limit on their size");
      return nullptr;
    }
    const std::optional<Plan> plan = planOf(path);
    sources_[path] = plan && !plan->verdict ? parseSource(*plan) : Source();
  }
  Source &source = sources_[path];
  if (!source.parse) return nullptr;
  const Parsed &parsed = source.parse->parsed;
  // The kernels that a host builds have stand-ins of their own.
  if (!source.chosen && llvm::any_of(llvm::make_first_range(choices_), [&](const std::string &key) {
        return hasPremise(parsed, key) || parsed.command.features.has(Feature::OpenClHost);
      })) {
    const PhaseTimer timer(Phase::Link);
    source.chosen = source.parse->withChoices(choices_);
  }
  return (source.chosen ? *source.chosen : parsed).unit.get();
}

std::vector<Unit *> LinkedFiles::defining(const LinkName &name, const Unit &user) {
  std::vector<Unit *> units;
  for (const std::string &path : ask(Question::Kind::Defining, name, user)) {
    const bool isFull = sources_.size() >= MaxBeforeHelpers && !sources_.contains(path);
    Unit *unit = load(path, isFull && !mayLeadToDevice(name, user) ? MaxBeforeHelpers : MaxSources);
    if (!unit) return {};
    units.push_back(unit);
  }
  return units;
}

bool LinkedFiles::defines(const std::string &name, const Unit &user) {
  return !ask(Question::Kind::Defines, {.name = name}, user).empty();
}

bool LinkedFiles::mayLeadToDevice(const LinkName &name, const Unit &user) {
  return !ask(Question::Kind::LeadsToDevice, name, user).empty();
}

bool LinkedFiles::mayLeadToOpenCl(const Unit &root) {
  return !ask(Question::Kind::LeadsToOpenCl, {}, root).empty();
}

std::optional<std::vector<Unit *>> LinkedFiles::naming(const LinkName &name, const Unit &owner) {
  constexpr std::size_t MaxUsers = 4;
  const LinkGraph::Paths &paths = ask(Question::Kind::Naming, name, owner);
  if (paths.size() > MaxUsers) return std::nullopt;
  std::vector<Unit *> units;
  for (const std::string &path : paths) {
    if (path == root_.command.file) continue;
    units.push_back(load(path, MaxBeforeHelpers));
    if (!units.back()) return std::nullopt;
  }
  return units;
}

std::string LinkedFiles::kernelFile(Question::Kind kind, const std::string &name,
                                    const Unit &user) {
  const LinkGraph::Paths &paths = ask(kind, {.name = name}, user);
  return paths.empty() ? "" : paths.front();
}

std::vector<std::string> LinkedFiles::includeFoldersOf(const std::string &kernelFile) {
  const std::optional<Plan> plan = planOf(kernelFile);
  if (!plan) return {};
  linkage_.files.insert(kernelFile);
  linkage_.files.insert(plan->closure.headers.begin(), plan->closure.headers.end());
  std::vector<std::string> folders;
  for (const IncludeFolder &folder : plan->command.flags.folders) folders.push_back(folder.path);
  return folders;
}

std::string LinkedFiles::kernelFileAt(const std::string &written, const Unit &user) {
  return kernelFile(Question::Kind::KernelFileAt, written, user);
}

std::string LinkedFiles::kernelFileWith(const std::string &kernel, const Unit &user) {
  return kernelFile(Question::Kind::KernelFileWith, kernel, user);
}

} // namespace hetcheck
