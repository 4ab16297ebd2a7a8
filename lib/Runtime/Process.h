// The shim's life in one process: its options, its lock, fork and exit.
#pragma once

#include "Launch/Options.h"
#include "Launch/Tally.h"

#include <atomic>
#include <memory>
#include <mutex>

namespace hetcheck::runtime {

const Options &options();
Tally &tally();

/// The one lock for all the shim's tables, also held across `fork`. Its holder calls neither the
/// program, nor an API, nor the dynamic loader.
[[nodiscard]] std::unique_lock<std::mutex> lockTables();

/// Counts a violation, so that this process and the run end with a status other than 0.
void countViolation();

/// An object that is never destroyed, since programs still make calls while they exit.
template <typename Type> Type &immortal() {
  // The guard of a static could be held by another thread at a fork, and hang the child.
  static constinit std::atomic<Type *> object = nullptr;
  Type *existing = object.load(std::memory_order_acquire);
  if (existing) return *existing;
  auto made = std::make_unique<Type>();
  return object.compare_exchange_strong(existing, made.get()) ? *made.release() : *existing;
}

} // namespace hetcheck::runtime
