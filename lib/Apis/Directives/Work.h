// The transfers and the kernel of one directive or call, which follow each other.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::directives {

class Work {
public:
  /// Each command gets the queue, the order and the advice of `common`. One that a model makes for
  /// a call needs no `location`.
  Work(ApiContext &api, Command common, clang::SourceLocation location = {})
      : api_(api), common_(std::move(common)), location_(location) {
    common_.event = api.newHandle("task");
  }

  void add(Command command) {
    command.queue = common_.queue;
    command.event = common_.event;
    if (!isEmpty_) command.after = {common_.event};
    command.dependences = common_.dependences;
    command.blocks = common_.blocks;
    command.afterAll = common_.afterAll;
    command.holdsBack = common_.holdsBack;
    command.advice = common_.advice;
    if (location_.isValid()) api_.setLocation(location_);
    api_.emit(std::move(command));
    isEmpty_ = false;
  }

  /// Passes its dependences on, even if it has nothing to do.
  void finish() {
    if (!common_.dependences.empty() || common_.afterAll) add({.name = common_.name});
  }

private:
  ApiContext &api_;
  Command common_;
  clang::SourceLocation location_;
  bool isEmpty_ = true;
};

} // namespace hetcheck::directives
