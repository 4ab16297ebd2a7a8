// Sees the calls of a statically linked CUDA runtime. The driver loads the library that
// CUDA_INJECTION64_PATH names and calls InitializeInjection, which subscribes to CUPTI's callbacks.
#include "Apis/Cuda.h"

#include <cupti.h>

#include "Launch/Output.h"
#include "Process.h"

#include <algorithm>
#include <cstdlib>

#include <dlfcn.h>
#include <unistd.h>

namespace hetcheck::runtime::pitched {
namespace {

/// A callback cannot keep the call from being made, so only ending the process protects memory.
void stopProcess() {
  printToStderr("hetcheck: note: a call seen through CUPTI cannot be skipped, so the program ends "
                "here\n");
  _exit(std::max(options().exitCode, 1));
}

template <Moment When, typename Result, typename Observer, typename... Arguments>
void observe(const CUpti_CallbackData &call, const char *name, const Observer &observer,
             const Arguments &...arguments) {
  if (call.callbackSite == CUPTI_API_EXIT) {
    if (When == Moment::Copy) leaveCopy();
    if (call.functionReturnValue)
      observeAfter<When>(observer, *static_cast<Result *>(call.functionReturnValue), arguments...);
  } else if (When != Moment::Copy || enterCopy()) {
    if (observeBefore<When>(name, observer, arguments...) == Verdict::Refuse) stopProcess();
  }
}

struct Callback {
  CUpti_CallbackDomain domain;
  CUpti_CallbackId id;
  void (*handle)(const CUpti_CallbackData &);
};

// CUPTI gives the arguments as a struct with a member for each, and none where there are none.
#define HETCHECK_UNPACK(cupti, ...)                                                                \
  __VA_OPT__(if (!call.functionParams) return;                                                     \
             const auto &[__VA_ARGS__] =                                                           \
                 *static_cast<const cupti##_params *>(call.functionParams);)
#define HETCHECK_COMMA_THEN(...) __VA_OPT__(, ) __VA_ARGS__
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define HETCHECK_CALLBACK(API, symbol, Type, arity, moment, observer, cupti)                       \
  {CUPTI_CB_DOMAIN_##API##_API, CUPTI_##API##_TRACE_CBID_##cupti,                                  \
   [](const CUpti_CallbackData &call) {                                                            \
     HETCHECK_UNPACK(cupti, HETCHECK_ARGUMENTS(arity))                                             \
     observe<Moment::moment, ResultOf<Type>>(call, #symbol,                                        \
                                             HETCHECK_OBSERVER(observer)                           \
                                                 HETCHECK_COMMA_THEN(HETCHECK_ARGUMENTS(arity)));  \
   }},
// NOLINTEND(bugprone-macro-parentheses)
#define HETCHECK_BATCH_ARITY 4

constexpr Callback callbacks[] = {
#define HETCHECK_ENTRY(...) HETCHECK_CALLBACK(RUNTIME, __VA_ARGS__)
#include "Apis/CudaRuntime.def"
#undef HETCHECK_ENTRY
#define HETCHECK_ENTRY(...) HETCHECK_CALLBACK(DRIVER, __VA_ARGS__)
#include "Apis/CudaDriver.def"
};

void dispatch(void * /*unused*/, CUpti_CallbackDomain domain, CUpti_CallbackId id,
              const void *call) {
  for (const Callback &callback : callbacks)
    if (call && callback.domain == domain && callback.id == id)
      callback.handle(*static_cast<const CUpti_CallbackData *>(call));
}

/// Returns why it failed, or an empty string. CUPTI is opened only now, so that the shim loads on
/// machines without it.
std::string subscribe() {
  const std::string name = "libcupti.so." + std::to_string(CUDA_VERSION / 1000);
  void *library = dlopen(name.c_str(), RTLD_LAZY);
  if (!library) library = dlopen((HETCHECK_CUPTI_FOLDER "/" + name).c_str(), RTLD_LAZY);
  if (!library) return name + " is not on the library path";
  const auto start = reinterpret_cast<decltype(&cuptiSubscribe)>(dlsym(library, "cuptiSubscribe"));
  const auto enable =
      reinterpret_cast<decltype(&cuptiEnableCallback)>(dlsym(library, "cuptiEnableCallback"));
  if (!start || !enable) return name + " has no callback interface";

  CUpti_SubscriberHandle subscriber = nullptr;
  if (const CUptiResult error = start(&subscriber, dispatch, nullptr); error != CUPTI_SUCCESS)
    return "cuptiSubscribe returned " + std::to_string(error);
  for (const Callback &callback : callbacks) enable(1, subscriber, callback.domain, callback.id);
  return {};
}

} // namespace

HETCHECK_EXPORT int InitializeInjection() {
  static std::atomic<bool> hasRun = false;
  if (hasRun.exchange(true)) return 1;
  harmlessly([] {
    if (const std::string reason = subscribe(); !reason.empty())
      printToStderr("hetcheck: warning: a static CUDA runtime will not be seen: " + reason + '\n');
  });
  // The program goes on either way.
  return 1;
}

} // namespace hetcheck::runtime::pitched
