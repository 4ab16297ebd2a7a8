#include "Polling.h"

namespace hetcheck {

Term poll(ApiContext &api, llvm::function_ref<void()> wait) {
  Term isReady = api.constant(1);
  if (api.varying().empty()) {
    isReady = api.unknowns().symbol("ready", {0, 1}, trait::Input | trait::Polled);
    api.run().defaults.emplace_back(isReady, 1);
  }
  api.branch(isReady, wait);
  return isReady;
}

} // namespace hetcheck
