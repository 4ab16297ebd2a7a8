// The ways in which a copy between the host and the device can be missing.
#pragma once

#include "EachCheck.h"
#include "Probes.h"
#include "Traffic.h"

namespace hetcheck::ordering {

/// What the searches know of one timeline, and where they report.
struct Inquiry {
  const Study &study;
  const History &history;
  const Traffic &traffic;
  const Probes &probes;
  Ledger &ledger;
  Reported &reported;
};

/// The host reads its own copy of data that the device has changed since.
void findStaleReads(const Inquiry &inquiry);
/// The host reads memory that nothing has written. It leaves out the reads that those have.
void findUndefinedReads(const Inquiry &inquiry);
/// The host uploads such memory for a kernel to read, and a result of its size is never fetched.
void findBrokenRelays(const Inquiry &inquiry);
/// A routine of a library frees a result, and leaves its caller's memory as it was.
void findDroppedResults(const Inquiry &inquiry);
/// A kernel reads the device's copy of data that the host has changed since.
void findStaleUploads(const Inquiry &inquiry);
/// One side of a mirror is used without what only the other holds, whatever the sizes are. It
/// leaves out the reads that the others have.
void findUnsyncedMirrors(const Inquiry &inquiry);
/// A kernel reads memory that only ever holds its first zeros, and the host fills an array for it.
void findForgottenUploads(const Inquiry &inquiry);
/// The host sends a buffer that only ever holds zeros, and uses what it receives in return.
void findEmptyMessages(const Inquiry &inquiry);

} // namespace hetcheck::ordering
