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

/// The commands of one run of `graph`, with `queue` in the place of its origin and new names for
/// its other queues and for its events.
std::vector<HostEvent> renamed(ApiContext &api, const RecordedGraph &graph, Term queue);

/// A launch that a graph held turns out never to happen, if no command has started it so far.
void cancelUnlessRun(ApiContext &api, std::size_t launch);

/// The graphs that the program builds, by capture or node by node. One that is changed in a way
/// that is not followed is dropped.
class GraphDrafts {
public:
  Term create(ApiContext &api);
  /// The clone's nodes have the handles of the original's.
  Term clone(ApiContext &api, Term graph);

  /// Where a node goes. `after` is nothing unless each of those nodes is known.
  struct Position {
    Term graph;
    std::optional<std::vector<Term>> after;
  };
  /// `dependencies` is the position of the argument that lists nodes; their count comes at `count`.
  static Position positionIn(Call &call, std::size_t graph, std::size_t dependencies,
                             std::size_t count);
  /// Returns its handle. It runs `command`, and then `body`.
  Term addNode(ApiContext &api, const Position &position, const Site *site, Command command,
               RecordedGraph body = {});
  /// Gives a node another command. False if that is not followed.
  bool replace(ApiContext &api, Term node, const Site *site, Command command);
  void addDependencies(Call &call);
  /// Drops the graph that `handle` is, or is a node of.
  void forget(Term handle);
  /// If the kernel of `node` has not run yet, it never does with the parameters it was added with.
  void dropUnusedParameters(ApiContext &api, Term node);
  void forgetAll() { drafts_.clear(); }

  /// Nothing unless all of the graph is known.
  std::optional<RecordedGraph> finish(ApiContext &api, Term graph) const;

private:
  struct Node {
    Term handle, guard;
    /// Into the run's events, which the evaluator rewinds when it tries a loop in another way.
    std::size_t index = 0;
    std::vector<Term> after;
    RecordedGraph body;
  };
  struct Draft {
    Term guard;
    std::size_t firstEvent = 0, depth = 0;
    std::vector<Node> nodes;

    bool holds(Term handle) const;
  };

  /// Puts the command among the run's events, as one that never happens. Null if it is not reached.
  std::optional<Node> record(ApiContext &api, Term handle, const Site *site, Command command);
  /// Null if the graph is not known.
  Draft *toExtend(ApiContext &api, Term graph);

  TermMap<Draft> drafts_;

  /// The position in the run's events of each node that runs a kernel.
  TermMap<std::size_t> kernelNodes_;
};

void addGraphNodes(ApiContext &api, const std::shared_ptr<GraphDrafts> &drafts);

} // namespace hetcheck
