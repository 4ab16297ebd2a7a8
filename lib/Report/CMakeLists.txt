hetcheck_library(Report USES hetcheck_llvm fmt::fmt)
