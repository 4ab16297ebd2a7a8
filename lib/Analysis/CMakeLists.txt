hetcheck_library(Analysis USES hetcheckModel hetcheck_llvm fmt::fmt
  PRECOMPILE <fmt/format.h> <algorithm> <deque> <functional> <map> <set> <span> <variant>)
