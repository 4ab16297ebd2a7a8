// missing-copy-back: one side uses its copy of data that the other has changed.
#include "Searches.h"

namespace hetcheck::ordering {

void checkMissingCopyBack(const Study &study, Ledger &ledger, Reported &reported) {
  const History history(study);
  const Traffic traffic(study, history);
  const Probes probes(study, history);
  const Inquiry inquiry{study, history, traffic, probes, ledger, reported};
  findStaleReads(inquiry);
  findUndefinedReads(inquiry);
  findBrokenRelays(inquiry);
  findDroppedResults(inquiry);
  findStaleUploads(inquiry);
  findUnsyncedMirrors(inquiry);
  findForgottenUploads(inquiry);
  findEmptyMessages(inquiry);
}

} // namespace hetcheck::ordering
