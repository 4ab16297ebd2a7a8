// Whether a host that reads stale bytes means to see the device's, or has a use for its old ones.
#pragma once

#include "Traffic.h"

namespace hetcheck::ordering {

/// Evidence that host bytes stand for the device's.
struct Link {
  enum class Kind : std::uint8_t {
    Upload,   ///< they were copied there
    Download, ///< their neighbours were copied from there
    Blank,    ///< they are read with nothing in them, and the two objects have one size
    Mirror,
    OwnedMirror,
  };
  Kind kind = Kind::Upload;
  Time time = 0;
  ObjectId device = 0;
  /// In the host's object. Adding `shift` gives the device's bytes.
  Span bytes;
  Int shift = 0;
  /// For a download: what it did copy.
  Span copied;
};

/// A read of bytes that `write` made stale.
struct Stale {
  Link link;
  History::Entry write, read;
  Spans bytes;
};

/// Nothing if the old values may be meant. Narrows `stale` to the bytes that the answer is for, and
/// adds the entries that it looks at to `work`. `links` are all those of the host's object.
std::optional<Doubt> meansNewValues(const Study &study, const History &history,
                                    const Traffic &traffic, std::span<const Link> links,
                                    Stale &stale, std::uint64_t &work);

/// The host's object and its link, if the operation at `time` makes a mirror of known bytes or of
/// a whole object.
std::optional<std::pair<ObjectId, Link>> mirrorAt(const Study &study, Time time);

} // namespace hetcheck::ordering
