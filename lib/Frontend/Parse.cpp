#include "hetcheck/Frontend/Parse.h"

#include "NameInference.h"
#include "ParsedUnit.h"
#include "Respelling.h"
#include "Switches.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// A name often shows only once the statement around it parses, so completion takes several.
constexpr unsigned MaxRounds = 8;
constexpr unsigned MaxSwitches = 3;
/// Past this many tokens in all rounds, a file keeps the errors that it still has.
constexpr std::size_t MaxTokens = 2'000'000;

ParsedUnit &unitOf(const Parsed &parsed) { return static_cast<ParsedUnit &>(*parsed.unit); }

/// Other ways to parse a file that has `errors`, which could help.
std::vector<Compilation> otherTries(const Compilation &command, llvm::StringRef text,
                                    std::span<const ParseError> errors) {
  constexpr unsigned latestOpenMp = 60;
  std::vector<Compilation> tries;
  // A preamble declares names that the file may never have asked for.
  if (!command.preamble.empty() && !errors.front().isAbsence)
    tries.emplace_back(command).preamble = {};
  if (command.usesOpenMp() && !llvm::all_of(errors, std::mem_fn(&ParseError::isAbsence))) {
    tries.emplace_back(command).flags.openMpVersion = latestOpenMp;
    tries.back().preamble = {};
  }
  const auto anyNames = [&](std::string_view start) {
    return llvm::any_of(errors, [&](const ParseError &error) {
      return error.message.find("'" + std::string(start)) != std::string::npos &&
             !llvm::StringRef(error.message).ends_with("file not found");
    });
  };
  const auto lacks = [&](std::initializer_list<llvm::StringRef> libraries) {
    return llvm::any_of(errors, [&](const ParseError &error) {
      return llvm::any_of(libraries, [&](llvm::StringRef library) {
        return llvm::StringRef(error.message).ends_with(library.str() + ".h' file not found");
      });
    });
  };
  const auto anySays = [&](llvm::StringRef text) {
    return llvm::any_of(errors, [&](const ParseError &error) {
      return llvm::StringRef(error.message).contains(text);
    });
  };
  const auto without = [&](std::string Toolchain::*sdk) {
    if ((command.toolchain.*sdk).empty()) return;
    Compilation &other = tries.emplace_back(command);
    (other.toolchain.*sdk).clear();
    other.toolchain.usesSdks = false;
    other.preamble = {};
  };
  // The built-in declarations also have the calls and fields that later toolkits have dropped, and
  // the libraries that are installed apart.
  if (command.language != Language::Hip &&
      (anyNames("cuda") || anyNames("thrust'") || lacks({"cudnn", "nccl"})))
    without(&Toolchain::cuda);
  if (lacks({"hipblas", "hipfft", "rocblas", "rccl"}) ||
      (command.language == Language::Hip && anySays("'thrust/")))
    without(&Toolchain::hip);
  // The toolkit declares clusters only for the architectures that have them.
  if (command.flags.cudaArchitecture.empty() &&
      (anyNames("this_cluster") || anyNames("cluster_group") || anyNames("__cluster")))
    tries.emplace_back(command).flags.cudaArchitecture = "sm_90";
  // A file that launches nothing and needs no library, or declares one's types anew, may be one for
  // NVRTC.
  if (const bool redefines = anySays("redefinition with different types");
      command.language == Language::Cuda && !text.contains("<<<") && !anySays("file not found") &&
      (redefines || (!command.flags.isForNvrtc && command.preamble.empty() &&
                     !llvm::all_of(errors, std::mem_fn(&ParseError::isAbsence))))) {
    tries.emplace_back(command).flags.isForNvrtc = true;
    tries.back().flags.hasOwnIntegers = redefines;
  }
  if (command.language == Language::Cxx && !command.flags.language &&
      (anyNames("__host__'") || anyNames("__device__'") || anyNames("__global__'"))) {
    tries.emplace_back(command).language = Language::Cuda;
    tries.back().preamble = {};
  }
  return tries;
}

/// The way to parse the file that gives the fewest errors. It keeps `options.precompiled` only
/// while that fits the command.
llvm::Expected<Parsed> parseBest(Compilation command, const Completion &completion,
                                 ParseOptions &options) {
  std::vector<Compilation> tries;
  // A program is OpenCL C 1.x unless its host asks for more, which it must do if the file needs it.
  if (command.language == Language::OpenCl && command.flags.openClStandard.empty()) {
    for (const char *version : {"CL2.0", "CL3.0"})
      tries.emplace_back(command).flags.openClStandard = version;
    command.flags.openClStandard = "CL1.2";
  }
  auto best = parseAgain(command, completion, options);
  if (!best || best->errors.empty()) return best;
  const clang::SourceManager &sources = best->unit->context().getSourceManager();
  llvm::append_range(
      tries, otherTries(command, sources.getBufferData(sources.getMainFileID()), best->errors));
  // A missing header of the preamble is reported where it is included only by a parse without one.
  bool losesTie = llvm::any_of(best->errors, [](const ParseError &error) {
    return !error.isAbsence && llvm::StringRef(error.message).ends_with("file not found");
  });
  for (const Compilation &other : tries) {
    auto next = llvm::expectedToOptional(
        parseAgain(other, completion, {.text = options.text, .inputs = options.inputs}));
    if (!next || next->errors.size() >= best->errors.size() + losesTie ||
        (other.flags.isForNvrtc != command.flags.isForNvrtc && !next->errors.empty()))
      continue;
    *best = std::move(*next);
    options.precompiled = {};
    if (best->errors.empty()) break;
    losesTie = false;
  }
  return best;
}

/// Takes the switch that leaves the fewest errors; false if none takes any away.
bool addSwitch(Parsed &parsed, const ParseOptions &options, std::size_t &tokens) {
  const Completion before = parsed.completion;
  for (const BuildConfiguration &choice :
       switchesToTry(*parsed.unit, unitOf(parsed).recording(), parsed.command)) {
    if (parsed.errors.empty() || tokens > MaxTokens / 2) break;
    Completion next = before;
    for (const auto &[name, value] : choice.macros)
      if (parsed.command.offers(name))
        next.offeredMacros.insert(name);
      else
        next.configuration.macros[name] = value;
    auto other = llvm::expectedToOptional(parseAgain(parsed.command, next, options));
    tokens += other ? other->tokens : 0;
    if (other && other->errors.size() < parsed.errors.size()) parsed = std::move(*other);
  }
  return parsed.completion != before;
}

} // namespace

llvm::Expected<Parsed> parseAgain(const Compilation &command, const Completion &completion,
                                  const ParseOptions &options) {
  auto unit = std::make_shared<ParsedUnit>(command, completion);
  if (llvm::Error error = unit->run(options)) return error;
  const Recording &recording = unit->recording();
  Parsed parsed{.errors = unit->describeErrors(),
                .projectFiles = unit->projectFiles(),
                .command = command,
                .completion = completion,
                .precompiled = options.precompiled,
                .objections = recording.errors.size() + recording.instanceErrors.size() +
                              recording.absurdities,
                .tokens = recording.tokens.size() + recording.instanceTokens};
  parsed.unit = std::move(unit);
  return parsed;
}

std::set<std::string> switchesAt(const Parsed &parsed, const Place &place) {
  return unitOf(parsed).switchesAt(place);
}

llvm::Expected<Parsed> parse(Compilation command, ParseOptions options) {
  if (const unsigned architecture = options.configuration.architecture) {
    command.flags.cudaArchitecture = fmt::format("sm_{}", architecture / 10);
    options.precompiled = {};
  }
  auto parsed = parseBest(std::move(command), {.configuration = options.configuration}, options);
  std::vector<ParseError> mended;
  std::size_t tokens = 0;
  for (unsigned count = 0; parsed && !parsed->errors.empty() && count < MaxSwitches; ++count) {
    std::vector<ParseError> errors = parsed->errors;
    if (!addSwitch(*parsed, options, tokens)) break;
    if (mended.empty() && parsed->completion.configuration != options.configuration)
      mended = std::move(errors);
  }
  for (unsigned round = 1; parsed && round < MaxRounds; ++round) {
    tokens += parsed->tokens;
    Completion next = parsed->completion;
    qualifyGlobals(*parsed->unit, unitOf(*parsed).recording(), next);
    // An ambiguous name leads to errors that look like those of a missing type.
    if (next == parsed->completion) {
      respell(*parsed->unit, unitOf(*parsed).recording(), next);
      chooseVariants(*parsed->unit, next);
      inferStandIns(unitOf(*parsed).recording(), parsed->command, next);
    }
    const bool isLastResort = next == parsed->completion;
    if (isLastResort) rescueLaunches(*parsed->unit, unitOf(*parsed).recording(), next);
    if (next == parsed->completion || tokens > MaxTokens) break;
    if (mended.empty() && (isLastResort || !next.standIns.empty())) mended = parsed->errors;
    const Compilation chosen = std::move(parsed->command);
    parsed->unit.reset();
    parsed = parseAgain(chosen, next, options);
  }
  if (!parsed) return parsed;
  std::erase_if(mended, [&](const ParseError &error) {
    return llvm::is_contained(llvm::map_range(parsed->errors, std::mem_fn(&ParseError::place)),
                              error.place);
  });
  std::vector<Place> places;
  for (const ParseError &error : mended) places.push_back(error.place);
  unitOf(*parsed).setMendedErrors(std::move(places));
  parsed->mendedErrors = std::move(mended);
  parsed->tokens = std::max(parsed->tokens, tokens);
  return parsed;
}

} // namespace hetcheck
