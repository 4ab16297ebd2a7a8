hetcheck_library(Machine USES hetcheckModel hetcheck_llvm
  PRECOMPILE <llvm/ADT/STLExtras.h> <algorithm> <deque> <map> <set> <span> <variant>)
