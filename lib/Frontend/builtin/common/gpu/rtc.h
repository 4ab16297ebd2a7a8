// Compiling kernels at run time. The includer defines __RTC(Name) and __RTC_RESULT(NAME) to put the
// API's prefixes before a name.
#include "qualifiers.h"

typedef enum {
  __RTC_RESULT(SUCCESS),
  __RTC_RESULT(ERROR_OUT_OF_MEMORY),
  __RTC_RESULT(ERROR_PROGRAM_CREATION_FAILURE),
  __RTC_RESULT(ERROR_INVALID_INPUT),
  __RTC_RESULT(ERROR_INVALID_PROGRAM),
  __RTC_RESULT(ERROR_INVALID_OPTION),
  __RTC_RESULT(ERROR_COMPILATION),
  __RTC_RESULT(ERROR_BUILTIN_OPERATION_FAILURE),
  __RTC_RESULT(ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION),
  __RTC_RESULT(ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION),
  __RTC_RESULT(ERROR_NAME_EXPRESSION_NOT_VALID),
  __RTC_RESULT(ERROR_INTERNAL_ERROR)
} __RTC(Result);

#define __RTC_CALL(name, ...) __RTC(Result) __RTC(name)(__VA_ARGS__)
#define __RTC_OUTPUT(name) \
  __RTC_CALL(Get##name, __RTC(Program), char *); \
  __RTC_CALL(Get##name##Size, __RTC(Program), size_t *)
__GPU_BEGIN_C
const char *__RTC(GetErrorString)(__RTC(Result));
__RTC_CALL(Version, int *, int *);
__RTC_CALL(CreateProgram, __RTC(Program) *, const char *, const char *, int, const char *const *,
           const char *const *);
__RTC_CALL(DestroyProgram, __RTC(Program) *);
__RTC_CALL(CompileProgram, __RTC(Program), int, const char *const *);
__RTC_CALL(AddNameExpression, __RTC(Program), const char *);
__RTC_CALL(GetLoweredName, __RTC(Program), const char *, const char **);
__RTC_OUTPUT(ProgramLog);
__GPU_END_C
