// Parses the other sources of a program in a worker, as its analysis asks for them.
#pragma once

#include "Linkage.h"
#include "Parses.h"
#include "SharedHeaders.h"
#include "hetcheck/Symbolic/SolverCache.h"

namespace hetcheck {

/// What a worker takes over from the process that starts it.
struct Project {
  Planner &planner;
  LinkGraph &graph;
  SharedHeaders &headers;
  Parses parses;
  SolverCache solved;
};

class LinkedFiles final : public OtherFiles {
public:
  /// Adds to `inputs` and `linkage` all that it takes from the project, by the time that it ends.
  LinkedFiles(Project &project, const Plan &root, Inputs &inputs, Linkage &linkage)
      : project_(project), root_(root), inputs_(inputs), linkage_(linkage),
        hasMain_(project.graph.hasMain(root.command.file)) {}
  LinkedFiles(const LinkedFiles &) = delete;
  LinkedFiles &operator=(const LinkedFiles &) = delete;
  ~LinkedFiles() override;

  /// From now on sources are read as `root` was: for the host pass or not, and with its choices for
  /// stand-ins.
  void readAs(const Parsed &root);
  /// The limits that were reached, in words.
  const std::set<std::string> &gaps() const { return gaps_; }

  std::vector<Unit *> defining(const LinkName &name, const Unit &user) override;
  bool defines(const std::string &name, const Unit &user) override;
  bool mayLeadToDevice(const LinkName &name, const Unit &user) override;
  bool mayLeadToOpenCl(const Unit &root) override;
  std::optional<std::vector<Unit *>> naming(const LinkName &name, const Unit &owner) override;
  std::string kernelFileAt(const std::string &written, const Unit &user) override;
  std::string kernelFileWith(const std::string &kernel, const Unit &user) override;

  std::vector<std::string> includeFoldersOf(const std::string &kernelFile) override;

private:
  struct Source {
    /// Null if Clang could not start on it.
    std::shared_ptr<SharedParse> parse;
    /// The same with the current choices, if they concern it.
    std::optional<Parsed> chosen;
  };

  const LinkGraph::Paths &ask(Question::Kind kind, const LinkName &name, const Unit &user);
  /// Notes it in the linkage. Nothing if it cannot be planned.
  std::optional<Plan> planOf(const std::string &path);
  std::string kernelFile(Question::Kind kind, const std::string &name, const Unit &user);
  /// Null if it cannot be parsed, or if `limit` sources or too much code have been.
  Unit *load(const std::string &path, std::size_t limit);
  Source parseSource(const Plan &plan);

  Project &project_;
  const Plan &root_;
  Inputs &inputs_;
  Linkage &linkage_;
  bool hasMain_;
  bool isHostPass_ = false;
  std::map<std::string, std::string> choices_;
  /// The files that the root's parse has read.
  std::vector<std::string> included_;
  std::map<std::string, Source> sources_;
  std::set<std::string> gaps_;
};

} // namespace hetcheck
