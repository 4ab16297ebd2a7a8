#include "hetcheck/Analysis/Graph.h"

#include <algorithm>
#include <utility>

namespace hetcheck::ordering {
namespace {

constexpr unsigned WordBits = 64;

void append(std::vector<Graph::Node> &nodes, const std::vector<Graph::Node> &more) {
  nodes.insert(nodes.end(), more.begin(), more.end());
}

} // namespace

void Graph::declare(Int queue, bool inOrder, Int hub, Handle device) {
  if (!queues_.try_emplace(queue, Queue{inOrder, hub, device}).second || hub == 0) return;
  queues_.try_emplace(hub, Queue{true, 0, device}).first->second.members.push_back(queue);
}

Graph::Node Graph::add(Placement placement) {
  const auto node = static_cast<Node>(nodes_.size());
  std::vector<Node> &before = placement.after;
  const auto found = placement.queue ? queues_.find(*placement.queue) : queues_.end();
  bool isLost = placement.hasQueue && found == queues_.end();
  if (found != queues_.end()) {
    Queue &queue = found->second;
    if (queue.holder) before.push_back(*queue.holder);
    if (queue.hub != 0) append(before, queues_.at(queue.hub).open);
    for (const Int member : queue.members) append(before, queues_.at(member).open);
    if (queue.inOrder || placement.afterAll) append(before, std::exchange(queue.open, {}));
    if (queue.inOrder || placement.holdsBack) queue.holder = node;
    queue.open.push_back(node);
  }
  for (const Key &key : placement.keys) {
    isLost |= !key.name;
    append(before, ofKey(key));
  }
  for (const Key &key : placement.keys) {
    if (!key.name) continue;
    Users &users = keys_[*key.name];
    // A command that names a key twice counts as the stronger of the two.
    if (!users.latest.empty() && users.latest.back() == node && !key.writes) continue;
    if (!users.admits(key)) users = {key, {}, std::move(users.latest)};
    users.latest.push_back(node);
  }
  if (barrier_) before.push_back(*barrier_);
  if (isLost) {
    append(before, ofAll());
    barrier_ = node;
  }

  Vertex vertex{std::move(before), std::vector<std::uint64_t>(node / WordBits + 1)};
  for (const Node predecessor : vertex.predecessors) {
    const std::vector<std::uint64_t> &inherited = nodes_[predecessor].ancestors;
    for (std::size_t word = 0; word < inherited.size(); ++word)
      vertex.ancestors[word] |= inherited[word];
    vertex.ancestors[predecessor / WordBits] |= std::uint64_t(1) << predecessor % WordBits;
    tips_.erase(predecessor);
  }
  tips_.insert(node);
  nodes_.push_back(std::move(vertex));
  return node;
}

void Graph::name(Handle event, Node node, bool mayNotHappen) {
  if (!event) return loseEvents();
  latest_[*event] = node;
  if (mayNotHappen && eventsAreLost_ && !events_.contains(*event)) return;
  std::vector<Node> &named = events_[*event];
  if (!mayNotHappen) named.clear();
  named.push_back(node);
}

void Graph::loseEvents() {
  events_.clear();
  latest_.clear();
  eventsAreLost_ = true;
}

std::optional<Graph::Node> Graph::latestOf(Handle event) const {
  const auto found = event ? latest_.find(*event) : latest_.end();
  return found == latest_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Graph::Node> Graph::ofEvent(Handle event, bool isForeign) const {
  if (event == 0) return {};
  if (const auto found = event ? events_.find(*event) : events_.end(); found != events_.end())
    return found->second;
  return !event || isForeign || eventsAreLost_ ? ofAll() : std::vector<Node>();
}

std::vector<Graph::Node> Graph::ofQueue(Handle queue) const {
  const auto found = queue ? queues_.find(*queue) : queues_.end();
  if (found == queues_.end()) return ofAll();
  std::vector<Node> nodes = found->second.open;
  for (const Int member : found->second.members) append(nodes, queues_.at(member).open);
  if (barrier_) nodes.push_back(*barrier_);
  return nodes;
}

std::vector<Graph::Node> Graph::ofDevice(Handle device) const {
  std::vector<Node> nodes;
  bool hasOthers = false;
  for (const auto &[name, queue] : queues_) {
    const bool isOther = device && queue.device && queue.device != device;
    hasOthers |= isOther;
    if (!isOther) append(nodes, queue.open);
  }
  if (barrier_) nodes.push_back(*barrier_);
  return hasOthers ? nodes : ofAll();
}

std::vector<Graph::Node> Graph::ofKey(const Key &key) const {
  if (!key.name) return ofAll();
  std::vector<Node> nodes;
  if (barrier_) nodes.push_back(*barrier_);
  const auto found = keys_.find(*key.name);
  if (found == keys_.end()) return nodes;
  const Users &users = found->second;
  append(nodes, users.admits(key) ? users.earlier : users.latest);
  return nodes;
}

void Graph::complete(std::vector<Node> nodes, Time time, bool isPromised) {
  while (!nodes.empty()) {
    Vertex &vertex = nodes_[nodes.back()];
    nodes.pop_back();
    if ((isPromised ? vertex.completed : vertex.perhapsCompleted) != Never) continue;
    if (isPromised) vertex.completed = time;
    vertex.perhapsCompleted = std::min(vertex.perhapsCompleted, time);
    append(nodes, vertex.predecessors);
  }
}

bool Graph::precedes(Node first, Node second) const {
  return first < second &&
         (nodes_[second].ancestors[first / WordBits] >> first % WordBits & 1) != 0;
}

} // namespace hetcheck::ordering
