#include "Findings.h"

#include "Common/OrderWording.h"

#include <fmt/format.h>

namespace hetcheck::ordering {

Finding staleRead(const Study &study, const History &history, const History::Entry &write,
                  const History::Entry &read) {
  const Operation &writer = history.at(write.time);
  Finding finding =
      findingOf("missing-copy-back", placeOf(read.touch->site),
                fmt::format("the host reads {}, but what {} wrote was not copied back to it",
                            nameOf(study, read.touch->object), nameOf(study, writer)));
  addCallChain(finding, read.touch->site);
  noteCommand(study, writer, *write.touch, finding);
  return finding;
}

Finding staleUpload(const Study &study, const History &history, const History::Entry &store,
                    const History::Entry &read, std::string note) {
  const Operation &reader = history.at(read.time);
  Finding finding =
      findingOf("missing-copy-back", placeOf(reader.event->site),
                fmt::format("{} reads {}, but what the host wrote to {} since was not copied to it",
                            nameOf(study, reader), nameOf(study, read.touch->object),
                            nameOf(study, store.touch->object)));
  addCallChain(finding, reader.event->site);
  noteAccess(study, reader, *read.touch, finding);
  finding.notes.push_back({placeOf(store.touch->site), std::move(note), true});
  return finding;
}

} // namespace hetcheck::ordering
