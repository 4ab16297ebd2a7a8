// Decides how each file is parsed and analysed.
#pragma once

#include "Configuration.h"
#include "Repository.h"
#include "Settings.h"
#include "hetcheck/Frontend/CompileDatabase.h"
#include "hetcheck/Report/Report.h"

namespace hetcheck {

/// One of the programs that a `main` can be built as. The default is the only one.
struct Variant {
  /// Of several folders that define the same functions, the one that this program takes.
  std::string folder;
  /// A macro that the build defines in order to use that folder's code; may be empty.
  std::string macro;
  auto operator<=>(const Variant &) const = default;
};

/// A header of the project that is included only under a macro which the build may define.
struct Switch {
  std::string macro, header;
  /// Whether the flags or the build files define it.
  bool isOn = false;
};

struct Plan : ProjectView {
  Compilation command;
  AnalysisOptions options;
  /// Of the file's own text.
  Stamp stamp{};
  bool isWrapped = false;
  /// The files that the flags and options come from, if any.
  std::string database;
  std::string configuration;
  /// Set if the file need not or cannot be parsed.
  std::optional<FileVerdict> verdict;
  /// The kernels of the file and its headers that no parse will analyse.
  std::vector<KernelVerdict> unread;
  Variant variant;
  /// Whether it is to be read without the other sources of its program.
  bool isAlone = false;
  /// In the trial of a repair: the lines of its fault.
  std::set<Place> watched;
};

class Planner {
public:
  explicit Planner(const Settings &settings);

  /// `file` is canonical. Fails on a bad compile database or configuration.
  llvm::Expected<Plan> plan(const std::string &file) { return plan(file, false, {}); }
  /// For a source that is parsed as a part of a program, though it may have nothing heterogeneous.
  llvm::Expected<Plan> planPart(const std::string &file, const Variant &variant = {});
  /// Those of the project that a file includes; none if it cannot be planned.
  const std::set<std::string> &headersOf(const std::string &file);
  /// None for a file of a compile database, which says how it is built.
  std::vector<Switch> switchesOf(const std::string &file);
  /// Whether a target that has `source` also has `other`, or links to one that does.
  bool isBuiltWith(const std::string &source, const std::string &other);
  /// Why a file is none of the project's business; empty if it is.
  llvm::Expected<std::string> reasonToIgnore(const std::string &file);
  /// Whether the command line names that folder, or one above it.
  bool isNamedWhole(const std::string &folder) const;
  CheckSet checksOf(const Configuration &configuration) const;
  /// The database for the files of a folder; null if there is none.
  llvm::Expected<const CompileDatabase *> databaseFor(const std::string &folder);
  const std::string &rootOf(const std::string &folder);
  /// The names, without folders, of the headers that the build makes from a file.
  std::vector<std::string> namesMadeFrom(const std::string &file);
  /// The headers that `-include` puts ahead of a source. It costs far less than a
  /// plan, and leaves a bad database or configuration for `plan` to report.
  std::vector<std::string> forcedInto(const std::string &file);

  Configurations &configurations() { return configurations_; }
  const Toolchain &toolchain() const { return toolchain_; }
  const std::string &workingFolder() const { return workingFolder_; }

private:
  /// A plan with no more than the flags that the user states, and where they come from.
  llvm::Expected<Plan> statedPlan(const std::string &file, const Configuration &configuration);
  llvm::Expected<Plan> plan(const std::string &file, bool isPart, const Variant &variant);
  std::optional<FileVerdict> verdictWithoutParse(const Compilation &command, bool isForced);
  void listUnread(const std::string &file, Plan &plan);

  const Settings &settings_;
  std::string workingFolder_;
  Toolchain toolchain_;
  IncludeGraph graph_;
  Repository repository_{graph_};
  Configurations configurations_;
  /// Canonical.
  std::set<std::string> operands_;
  std::map<std::string, std::string> roots_;
  std::map<std::string, std::set<std::string>> headers_;
  std::map<std::string, const CompileDatabase *> databasesByFolder_;
  std::map<std::string, CompileDatabase> databases_;
};

} // namespace hetcheck
