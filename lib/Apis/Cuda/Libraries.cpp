// cuBLAS, cuFFT, cuDNN, NCCL and their HIP twins. A routine is a command on the stream that it is
// given, or else on that of its handle, and returns at once unless its result goes to the host.
#include "Operands.h"
#include "Runtime.h"
#include "Spelling.h"

namespace hetcheck {
using namespace clang;
namespace {

/// The words behind a handle.
constexpr Int Stream = 0, ScalarsAreOnDevice = WordType.bytes;

/// The plans of an FFT may be integers: the numbers of the objects that hold their state.
using Plans = std::set<ObjectId>;

/// The name of the typedef that a parameter is declared with; empty if there is none.
StringRef aliasOf(QualType type) {
  const auto *alias = type->getAs<TypedefType>();
  return alias ? alias->getDecl()->getName() : "";
}

bool isLibraryHandle(QualType type) {
  return aliasOf(type).ends_with("Handle_t") || aliasOf(type).ends_with("fftHandle") ||
         aliasOf(type) == "rocblas_handle";
}

/// The state behind a handle; null for a plan that was not made here.
Term stateOf(Call &call, std::size_t index) {
  const Term handle = call.value(index);
  if (call.arguments[index].type->isPointerType()) return handle;
  const bool isPlan =
      handle.isConstant() && call.api.shared<Plans>().contains(ObjectId(handle.value()));
  return isPlan ? call.api.constant(baseOf(ObjectId(handle.value()))) : Term();
}

Term wordOf(Call &call, Int word) {
  const Term state = stateOf(call, 0);
  return state ? call.api.peek(state + word, PointerType) : call.api.lost(PointerType);
}

void setWord(Call &call, Int word, Term value) {
  ApiContext &api = call.api;
  if (const Term state = stateOf(call, 0)) return api.poke(state + word, value, PointerType);
  for (const ObjectId plan : api.shared<Plans>())
    api.setContents(api.constant(baseOf(plan)), {}, Fill::Lost);
}

void create(Call &call) {
  ApiContext &api = call.api;
  const Term state = api.newHandle("handle");
  if (call.name.contains("WithStream")) api.poke(state + Stream, call.value(1), PointerType);
  if (call.arguments[0].type->getPointeeType()->isPointerType()) return giveBack(call, 0, state);
  api.shared<Plans>().insert(api.objectIdOf(state));
  // Whoever has its number can change it.
  api.addGlobal(state);
  giveBack(call, 0, api.constant(api.objectIdOf(state)));
}

/// One call of a routine.
class Routine {
public:
  Routine(Call &call, Term stream)
      : call_(call), api_(call.api), operands_(call), stream_(stream) {}

  void run() {
    for (std::size_t index = 0; index < call_.size() && index < call_.callee->getNumParams();
         ++index) {
      const QualType declared = call_.callee->getParamDecl(index)->getType();
      if (declared->isPointerType() && aliasOf(declared).empty() &&
          !isHandle(call_.arguments[index]) && !call_.value(index).is(0))
        addOperand(index);
    }
    command_.blocks = api_.constant(!results_.empty());
    enqueue(api_, stream_, std::move(command_));
    if (mayBlock_) waitForStream(call_, stream_, false);
    for (const ByteRange &result : results_) {
      api_.touch(result.address, result.size, AccessKind::Write);
      api_.setContents(result.address, result.size, Fill::Data);
    }
  }

private:
  /// Whether the pointer is for the host to use during the call; nothing if that is not known.
  std::optional<bool> isForHost(std::size_t index) {
    const MemoryObject *object = api_.objectOf(call_.value(index));
    const Space space = object ? object->space : Space::Unknown;
    if (space == Space::Stack || space == Space::Pageable) return true;
    const StringRef name = operands_.nameOf(index);
    const bool isScalar = name.starts_with("alpha") || name.starts_with("beta") || name == "result";
    if (!isScalar || space == Space::Device) return false;
    if (!call_.name.contains("blas")) return true;
    const Term isOnDevice =
        call_.name.contains("blasLt") ? Term() : wordOf(call_, ScalarsAreOnDevice);
    return isOnDevice && isOnDevice.isConstant() ? std::optional(isOnDevice.is(0)) : std::nullopt;
  }

  void addOperand(std::size_t index) {
    const Term address = call_.value(index);
    const QualType type = call_.arguments[index].type->getPointeeType();
    const bool isWritten = operands_.isWritten(index);
    const std::optional<bool> forHost = isForHost(index);
    if (forHost == true && isWritten)
      return results_.push_back(
          {address, type->isVoidType() ? Term() : api_.constant(api_.sizeOf(type))});
    if (forHost == true) api_.touch(address, api_.constant(api_.sizeOf(type)), AccessKind::Read);
    if (forHost == false) llvm::append_range(command_.accesses, operands_.accessesOf(index));
    if (!forHost) command_.mayTouch.push_back(address);
    mayBlock_ |= !forHost && isWritten;
    if (!operands_.isTable(index)) {
      if (isWritten) api_.setContents(address, {}, Fill::Data);
      return;
    }
    for (const Term other : api_.reachableFrom(std::array{address})) {
      if (api_.objectIdOf(other) == api_.objectIdOf(address)) continue;
      api_.setContents(other, {}, Fill::Data);
      command_.mayTouch.push_back(other);
    }
    command_.mayTouch.push_back(api_.lost(WordType));
  }

  Call &call_;
  ApiContext &api_;
  Operands operands_;
  Term stream_;
  Command command_{apiName(call_)};
  /// What the host has when the call returns.
  std::vector<ByteRange> results_;
  bool mayBlock_ = false;
};

bool mentions(StringRef name, std::initializer_list<StringRef> words) {
  return llvm::any_of(words, [&](StringRef word) { return name.contains(word); });
}

/// False if it is no call that makes, sets or asks about a handle.
bool manageHandle(Call &call, bool hasHandle) {
  const QualType first = call.callee->getParamDecl(0)->getType();
  const StringRef name = call.name;
  if (first->isPointerType() && aliasOf(first).empty() && isLibraryHandle(first->getPointeeType()))
    create(call);
  else if (hasHandle && mentions(name, {"SetStream", "set_stream"}))
    setWord(call, Stream, call.value(1));
  else if (hasHandle && mentions(name, {"GetStream", "get_stream"}))
    giveBack(call, 1, wordOf(call, Stream));
  else if (hasHandle && mentions(name, {"SetPointerMode", "set_pointer_mode"}))
    setWord(call, ScalarsAreOnDevice, call.value(1));
  else if (hasHandle && mentions(name, {"GetPointerMode", "get_pointer_mode"}))
    giveBack(call, 1, wordOf(call, ScalarsAreOnDevice));
  else
    return false;
  return true;
}

Outcome libraryCall(Call &call) {
  ApiContext &api = call.api;
  if (api.launch() || !api.isLibrary(*call.callee) || !call.resultType->isEnumeralType()) return {};
  const StringRef name = call.name;
  if (call.size() == 0 || call.callee->getNumParams() == 0) return api.constant(0);
  const bool hasHandle = isLibraryHandle(call.callee->getParamDecl(0)->getType());
  const bool hasStream = llvm::any_of(call.callee->parameters(), [](const ParmVarDecl *parameter) {
    return aliasOf(parameter->getType()).ends_with("Stream_t");
  });
  if (manageHandle(call, hasHandle)) return api.constant(0);
  // These free memory, try routines out or spread work over devices, and may wait for that.
  const bool ends = mentions(name, {"Destroy", "destroy", "Finalize", "Abort"}) &&
                    (hasHandle || name.contains("Comm"));
  if (ends || mentions(name, {"Find", "Xt", "_vector", "_matrix"})) {
    waitForDevice(call, false);
    api.opaque(call);
  } else if ((!hasHandle && !hasStream) || mentions(name, {"Get", "Set", "Make", "Init", "Create",
                                                           "Query", "Check", "_get_", "_set_"})) {
    // The handle keeps its stream.
    Call rest = call;
    if (hasHandle) rest.arguments.erase(rest.arguments.begin());
    changeState(rest);
  } else {
    Routine(call, hasStream ? streamArgument(call) : wordOf(call, Stream)).run();
  }
  return api.constant(0);
}

/// Of cuSPARSE only the handle is followed here, and keeps its stream through the other routines.
Outcome sparseCall(Call &call) {
  ApiContext &api = call.api;
  if (api.launch() || !api.isLibrary(*call.callee) || call.callee->getNumParams() == 0 ||
      !call.resultType->isEnumeralType())
    return {};
  const bool hasHandle = isLibraryHandle(call.callee->getParamDecl(0)->getType());
  if (manageHandle(call, hasHandle)) return api.constant(0);
  Call rest = call;
  if (hasHandle) {
    waitForDevice(call, false);
    // What is given as a constant is not lost.
    rest.arguments[0].type = api.context().getPointerType(api.context().VoidTy.withConst());
  }
  api.opaque(rest);
  return api.constant(0);
}

/// The length and the size of an element come first, then each end with its stride.
void copyVector(Call &call) {
  const auto end = [&](std::size_t index) {
    return matrixBytes(call.value(index), call.api.constant(1), call.value(0),
                       call.value(index + 1), call.value(1));
  };
  transfer(call, end(4), end(2));
}

void copyMatrix(Call &call) {
  const auto end = [&](std::size_t index) {
    return matrixBytes(call.value(index), call.value(0), call.value(1), call.value(index + 1),
                       call.value(2));
  };
  transfer(call, end(5), end(3));
}

} // namespace

Term streamOfHandle(Call &call) { return wordOf(call, Stream); }

void addCudaLibraries(ApiContext &api) {
  api.on("cusparse* hipsparse*", sparseCall);
  api.on("cublas* hipblas* rocblas_* cufft* hipfft* cudnn* miopen* nccl*", libraryCall,
         Relevance::Relevant);
  for (const std::string name : {"cublasSet", "cublasGet", "hipblasSet", "hipblasGet"})
    for (const char *form : {"", "Async", "_64", "Async_64"}) {
      onHostCall(api, name + "Vector" + form, copyVector);
      onHostCall(api, name + "Matrix" + form, copyMatrix);
    }
  api.on(
      "cudnnSetTensor",
      [](Call &call) -> Outcome {
        if (call.api.launch() || call.size() == 0) return {};
        Routine(call, wordOf(call, Stream)).run();
        return call.api.constant(0);
      },
      Relevance::Relevant);
}

} // namespace hetcheck
