hetcheck_library(Symbolic
  PRECOMPILE <algorithm> <functional> <map> <memory> <optional> <string> <unordered_map>
             <unordered_set> <vector>)
target_link_libraries(hetcheckSymbolic PRIVATE hetcheck_z3 hetcheck_llvm)
