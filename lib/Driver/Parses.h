// The syntax trees that a worker keeps from one file to the next, so that a source which several
// others call is parsed once.
#pragma once

#include "Cache.h"
#include "hetcheck/Frontend/Parse.h"

#include <list>

namespace hetcheck {

struct SharedParse {
  /// What `parsed` points into; null if there is no precompiled header.
  std::shared_ptr<const CacheEntry> header;
  /// Grows when the unit parses a kernel's text, or is read again with other choices.
  Inputs inputs;
  Parsed parsed;
  /// Of the syntax tree, when it was new.
  std::size_t bytes = 0;

  /// With other choices for its stand-ins. Nothing if Clang cannot start.
  std::optional<Parsed> withChoices(std::map<std::string, std::string> choices);
  void addInputsTo(Inputs &all) const;
};

class Parses {
public:
  using HeaderSource = llvm::function_ref<std::shared_ptr<const CacheEntry>()>;

  /// `header` is asked only if the file has to be parsed.
  llvm::Expected<std::shared_ptr<SharedParse>>
  get(const Compilation &command, const BuildConfiguration &configuration, HeaderSource header);

private:
  void makeRoom();

  using Key = std::pair<std::string, BuildConfiguration>;
  /// The latest to be used comes last.
  std::list<std::pair<Key, std::shared_ptr<SharedParse>>> kept_;
};

} // namespace hetcheck
