hetcheck_library(Analysis USES hetcheckModel fmt::fmt
  PRECOMPILE <fmt/format.h> <algorithm> <deque> <functional> <map> <set> <span> <variant>)
