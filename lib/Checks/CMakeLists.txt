hetcheck_library(Checks USES hetcheckModel hetcheckGeometry fmt::fmt
  PRECOMPILE <fmt/format.h> <algorithm> <deque> <functional> <map> <set> <span> <variant>)
