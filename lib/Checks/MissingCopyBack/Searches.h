// The ways in which a copy between the host and the device can be missing.
#pragma once

#include "EachCheck.h"
#include "Traffic.h"

namespace hetcheck::ordering {

/// The host reads its own copy of data that the device has changed since.
void findStaleReads(const Study &study, const History &history, const Traffic &traffic,
                    Ledger &ledger, Reported &reported);
/// The host reads memory that nothing has written. It leaves out the reads that those have.
void findUndefinedReads(const Study &study, const History &history, const Traffic &traffic,
                        Ledger &ledger, Reported &reported);
/// A routine of a library frees a result, and leaves its caller's memory as it was.
void findDroppedResults(const Study &study, const History &history, Ledger &ledger,
                        Reported &reported);
/// A kernel reads the device's copy of data that the host has changed since.
void findStaleUploads(const Study &study, const History &history, Ledger &ledger,
                      Reported &reported);

} // namespace hetcheck::ordering
