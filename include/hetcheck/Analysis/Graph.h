// The happens-before graph of one replay: which commands follow which, and when the host knows each
// to be complete. Whatever is not known is taken to order as much as it could.
#pragma once

#include "hetcheck/Symbolic/Term.h"

#include <map>
#include <set>

namespace hetcheck::ordering {

/// A position in the replay.
using Time = std::size_t;
inline constexpr Time Never = SIZE_MAX;
/// A queue, event or key; nothing if it was lost.
using Handle = std::optional<Int>;

class Graph {
public:
  using Node = std::uint32_t;
  struct Key {
    Handle name;
    bool writes = false, isInSet = false;
  };
  struct Placement {
    bool hasQueue = false;
    Handle queue;
    std::vector<Node> after;
    std::vector<Key> keys;
    bool afterAll = false, holdsBack = false;
  };

  /// Declaring a queue again changes nothing. One with no `device` may be on any.
  void declare(Int queue, bool inOrder, Int hub, Handle device = {});
  Node add(Placement placement);
  /// With `mayNotHappen`, the event also keeps what it named before.
  void name(Handle event, Node node, bool mayNotHappen);
  /// Unseen code may have recorded any event.
  void loseEvents();

  /// The command that the event was last given to, though that may not have happened. Nothing if
  /// unseen code may have recorded it since.
  std::optional<Node> latestOf(Handle event) const;
  /// What a wait covers directly. `isForeign` is for an event that came from outside the run.
  std::vector<Node> ofEvent(Handle event, bool isForeign) const;
  std::vector<Node> ofQueue(Handle queue) const;
  std::vector<Node> ofKey(const Key &key) const;
  std::vector<Node> ofDevice(Handle device) const;
  std::vector<Node> ofAll() const { return {tips_.begin(), tips_.end()}; }
  /// The host waits, or only may wait, for these and all that they follow.
  void complete(std::vector<Node> nodes, Time time, bool isPromised);

  std::size_t size() const { return nodes_.size(); }
  bool precedes(Node first, Node second) const;
  bool isComplete(Node node, Time time) const { return nodes_[node].completed <= time; }
  bool mayBeComplete(Node node, Time time) const { return nodes_[node].perhapsCompleted <= time; }
  /// When a wait that is not promised first covered it.
  Time firstPossibleWait(Node node) const { return nodes_[node].perhapsCompleted; }

private:
  struct Vertex {
    std::vector<Node> predecessors;
    /// One bit for each earlier node.
    std::vector<std::uint64_t> ancestors;
    Time completed = Never, perhapsCompleted = Never;
  };
  struct Queue {
    bool inOrder = false;
    Int hub = 0;
    Handle device;
    /// The queues whose hub it is.
    std::vector<Int> members;
    /// Its commands that no later one of it is known to follow.
    std::vector<Node> open;
    /// The latest command that holds back later ones.
    std::optional<Node> holder;
  };
  /// The latest commands on a key, which do not follow each other, and those that they all follow.
  struct Users {
    Key kind;
    std::vector<Node> latest, earlier;

    bool admits(const Key &key) const {
      return key.writes == kind.writes && key.isInSet == kind.isInSet &&
             (!key.writes || key.isInSet);
    }
  };

  std::vector<Vertex> nodes_;
  std::map<Int, Queue> queues_;
  std::map<Int, std::vector<Node>> events_;
  std::map<Int, Node> latest_;
  std::map<Int, Users> keys_;
  /// The nodes that have no successor.
  std::set<Node> tips_;
  /// The latest command whose queue or key was lost. It stands between all earlier and later ones.
  std::optional<Node> barrier_;
  bool eventsAreLost_ = false;
};

} // namespace hetcheck::ordering
