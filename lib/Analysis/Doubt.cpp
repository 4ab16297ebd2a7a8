#include "hetcheck/Analysis/Doubt.h"

namespace hetcheck {

std::string_view conditionOf(Doubt doubt) {
  switch (doubt) {
  case Doubt::None: break;
  case Doubt::Inputs: return "the inputs and launch sizes allow it";
  case Doubt::BlockSize: return "it is launched with this block size";
  case Doubt::WideWarps: return "warps are 64 lanes wide";
  case Doubt::SecondSplit: return "the task is also split along dimension 1";
  case Doubt::ElementType: return "the memory holds such elements";
  case Doubt::Data: return "the data allows it";
  case Doubt::Lost: return "values that were not followed allow it";
  case Doubt::JointTests: return "the tests around the two accesses can pass together";
  case Doubt::OnePointer: return "the two pointers are the same";
  case Doubt::OneRun: return "both happen in one run of the program";
  case Doubt::UnseenLaunch: return "code that was not followed launches it so";
  case Doubt::Returned: return "the device waits for threads that have returned";
  case Doubt::WarpOrder: return "the warp operations between them order no memory";
  case Doubt::Lockstep: return "the lanes of a warp do not keep in step";
  case Doubt::Waits: return "the arrivals and waits around them do not order them";
  case Doubt::Polling: return "the loop that polls memory does not order them";
  case Doubt::Fence: return "the fence and the atomic do not hand the data over";
  case Doubt::MayWait: return "what may wait for it does not";
  case Doubt::Unfollowed: return "code that was not followed allows it";
  case Doubt::SameValue: return "storing the same value is taken for a race";
  case Doubt::Unchanged: return "storing the value that is there already is taken for a race";
  case Doubt::StaleValue: return "the atomic that follows does not make up for a stale value";
  case Doubt::Flag: return "it matters when the flag is seen";
  case Doubt::Unused: return "the value is used";
  case Doubt::OldValues: return "the host means to see the new values";
  case Doubt::OneMemory: return "it is built for a device with memory of its own";
  }
  return {};
}

std::string_view toleranceOf(Doubt doubt) {
  switch (doubt) {
  case Doubt::Returned: return "barriers do not wait for threads that have returned";
  case Doubt::Lockstep: return "the lanes of each warp keep in step";
  case Doubt::SameValue: return "stores of one value do not race";
  default: return {};
  }
}

} // namespace hetcheck
