hetcheck_library(Eval USES hetcheckMachine hetcheck_clang fmt::fmt
  PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
             <clang/AST/ExprCXX.h> <clang/AST/RecordLayout.h> <clang/AST/StmtCXX.h>
             <fmt/format.h> <deque> <map> <set> <span> <variant>)
