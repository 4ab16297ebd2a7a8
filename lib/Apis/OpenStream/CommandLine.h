// Chooses a small input for a program that reads its sizes with getopt.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::openstream {

/// The options that one run is given.
class CommandLine {
public:
  static bool isParsedBy(const clang::CallExpr &call);

  /// Before each run. One whose options its entry point has had before is cut short.
  void restart(bool isNewEntry);
  /// The model of getopt. Its first call works the options out from the caller's `switch`.
  Term next(ApiContext &api);
  /// `optarg`.
  Term argument() const { return argument_; }

private:
  struct Option {
    Int letter = 0;
    std::optional<Int> value;
    auto operator<=>(const Option &) const = default;
  };
  static std::vector<Option> choose(ApiContext &api);

  std::optional<std::vector<Option>> options_;
  std::set<std::pair<Int, std::vector<Option>>> tried_;
  Term position_, argument_;
};

} // namespace hetcheck::openstream
