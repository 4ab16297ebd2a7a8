// missing-copy-back: one side uses its copy of data that the other has changed.
#include "Searches.h"

namespace hetcheck::ordering {

void checkMissingCopyBack(const Study &study, Ledger &ledger, Reported &reported) {
  const History history(study);
  const Traffic traffic(study, history);
  findStaleReads(study, history, traffic, ledger, reported);
  findUndefinedReads(study, history, traffic, ledger, reported);
  findDroppedResults(study, history, ledger, reported);
  findStaleUploads(study, history, ledger, reported);
}

} // namespace hetcheck::ordering
