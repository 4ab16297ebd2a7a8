// How a region's teams, threads and iterations become the work-items of one launch.
//
// A region that is one parallel loop has a work-item for each iteration. In any other, a team is a
// group and a thread is a work-item. If the region never asks for their numbers there are enough of
// them to give each iteration its own; if it does, they take the iterations in turn.
#pragma once

#include "LoopNest.h"

namespace hetcheck::directives {

/// More teams or threads along an axis than any loop is taken to have iterations.
inline constexpr Int Plenty = Int(1) << 30;

/// Where a directive stands.
struct Nesting {
  /// Among several teams, and in a loop that they share out.
  bool inTeams = false, inDistribute = false;
  /// In a parallel region, and in a construct in it that one thread runs alone.
  bool inParallel = false, isAlone = false;
};

/// What a directive does where it stands.
struct Role {
  bool startsTeams = false, startsThreads = false;
  /// Whether its iterations or sections are shared out among the teams, and among the threads.
  bool overTeams = false, overThreads = false;
  /// Of its body.
  Nesting inside;
};
Role roleOf(const Directive &directive, Nesting nesting, const clang::ASTContext &context);

/// What the text of a region and of the functions that it calls shows.
struct RegionText {
  RegionText(const Directive &target, ApiContext &api);

  /// Its own first.
  std::vector<Directive> directives;
  Variables globals;
  bool asksThreads = false, asksTeams = false;
};

struct Layout {
  /// Runs on the host, and records no use of its memory.
  Layout(const Directive &target, const RegionText &text, ApiContext &api);

  /// Without its kernel and site.
  Launch launch;
  /// The loop that is the whole region, if there is one: each group runs one of its iterations.
  const clang::Stmt *leading = nullptr;
  /// Of the leading loop's nest, as far as they do not depend on each other.
  std::vector<Iterations> iterations;
  /// How many there are; null if the region does not ask, or has only one.
  Term teams, threads;
  /// When there is more than one team. It is lost if that is left to the implementation.
  Term manyTeams;
  /// Why the launch may not have the threads that the region asks for, or nothing.
  std::string doubt;
};

} // namespace hetcheck::directives
