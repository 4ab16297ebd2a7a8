// The findings that several searches give, without their reasons and advice.
#pragma once

#include "hetcheck/Analysis/History.h"

namespace hetcheck::ordering {

/// At the host's `read`, with the device's `write` as its counterpart.
Finding staleRead(const Study &study, const History &history, const History::Entry &write,
                  const History::Entry &read);
/// At the command of `read`. `note` is shown at the host's `store`.
Finding staleUpload(const Study &study, const History &history, const History::Entry &store,
                    const History::Entry &read, std::string note);

} // namespace hetcheck::ordering
