// What a graph does when it is launched, whether it was captured or built node by node.
#pragma once

#include "Runtime.h"

namespace hetcheck {

struct RecordedGraph {
  /// The queue that stands for the stream of a launch.
  Term origin;
  /// With the guards and counters that they have within the graph. Each launch gives their queues
  /// and events new names.
  std::vector<HostEvent> commands;
};

/// The graphs that the program builds node by node. One that is changed in a way that is not
/// followed is dropped.
class GraphDrafts {
public:
  void create(Call &call);
  /// For a call whose first arguments are the new node, its graph and its dependencies.
  void addNode(Call &call, const Site *site, Command command);
  void addDependencies(Call &call);
  /// Drops the graph that `handle` is, or is a node of.
  void forget(Term handle);
  /// If the kernel of `node` has not run yet, it never does with the parameters it was added with.
  void dropUnusedParameters(ApiContext &api, Term node);
  void forgetAll() { drafts_.clear(); }
  /// Whether a graph that was not built here, such as a captured one, has had something added.
  bool isExtended(Term graph) const { return llvm::is_contained(extended_, graph); }
  /// Nothing unless all of the graph is known.
  std::optional<RecordedGraph> finish(ApiContext &api, Term graph) const;

private:
  struct Node {
    Term handle, guard;
    /// Into the run's events, which the evaluator rewinds when it tries a loop in another way.
    std::size_t index = 0;
    std::vector<Term> after;
  };
  struct Draft {
    Term guard;
    std::size_t firstEvent = 0, depth = 0;
    std::vector<Node> nodes;

    bool holds(Term handle) const;
  };

  /// Null if the graph is not known.
  Draft *toExtend(ApiContext &api, Term graph);

  TermMap<Draft> drafts_;
  std::vector<Term> extended_;
  /// The position in the run's events of each node that runs a kernel.
  TermMap<std::size_t> kernelNodes_;
};

void addGraphNodes(ApiContext &api, const std::shared_ptr<GraphDrafts> &drafts);

} // namespace hetcheck
