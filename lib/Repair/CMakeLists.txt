hetcheck_library(Repair USES hetcheckFrontend hetcheckModel hetcheckGeometry hetcheckReport
  PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <fmt/format.h>
             <deque> <map> <set> <span> <variant>)
