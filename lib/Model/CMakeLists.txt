hetcheck_library(Model USES hetcheckSymbolic fmt::fmt)
