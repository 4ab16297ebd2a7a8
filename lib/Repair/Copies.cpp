// Adds the copy that brings a result back, or new values to the device.
#include "HostCalls.h"
#include "Proposer.h"

#include <fmt/format.h>

namespace hetcheck::repair {
using namespace clang;
namespace {

using Library = Advice::Library;

class Copies {
public:
  Copies(Proposer &proposer, const remedy::Copy &remedy, const HostCall &producer)
      : proposer_(proposer), code_(proposer.code), remedy_(remedy), producer_(producer),
        host_(proposer.program.objects[remedy.host]),
        device_(proposer.program.objects[remedy.device]) {
    if (remedy.link) link_.emplace(code_, *remedy.link);
  }

  void run() {
    const Site *from = remedy_.isToDevice ? remedy_.link->site : remedy_.producer->site;
    std::vector<Slot> slots = code_.slotsBetween(from, remedy_.use);
    if (remedy_.isToDevice) std::erase_if(slots, std::mem_fn(&Slot::isAfter));
    if (remedy_.linkGoesSameWay) countBytes();
    for (const Slot &slot : slots) {
      const Spot &scope = slot.statement;
      std::string copy = remedy_.linkGoesSameWay ? repeated(scope) : mirrored(scope);
      if (copy.empty()) copy = byOwnMethod(scope);
      if (copy.empty()) copy = fromNames(scope);
      proposer_.offer(Editor().require(!copy.empty()).insert(slot, {copy}),
                      fmt::format(fmt::runtime(remedy_.isToDevice ? "copy '{}' to the device"
                                                                  : "copy the result back to '{}'"),
                                  host_.name),
                      Effect::Changes);
    }
  }

private:
  /// The text of an expression at `origin`; empty unless `scope` can use it.
  static std::string borrow(const Expr *expression, const Spot &origin, const Spot &scope) {
    return scope.canName(*expression, origin) &&
                   !expression->HasSideEffects(origin.source->context(), false)
               ? origin.source->textOf(*expression)
               : "";
  }

  /// The earlier copy once more.
  std::string repeated(const Spot &scope) const {
    const std::vector<Spot> around = link_->spot().statements();
    const auto *copy = around.empty() ? nullptr : dyn_cast<Expr>(&around.back().node());
    if (!link_->call() || !scope.canName(*link_->call(), link_->spot())) return "";
    if (copy && around.back().source->statementOf(*copy))
      return around.back().source->statementOf(*copy).text();
    const std::string call = link_->spot().source->textOf(*link_->call());
    return call.empty() ? "" : checked(scope, link_->prefix(), call);
  }

  /// A blocking copy of the bytes of the upload, the other way round.
  ///   cudaMemcpy(levels, host, bytes, cudaMemcpyHostToDevice);
  std::string mirrored(const Spot &scope) const {
    if (!link_ || !link_->call() || remedy_.isToDevice) return "";
    const StringRef name = calleeNameOf(*link_->call());
    std::vector<std::string> words;
    for (const Expr *argument : argumentsOf(*link_->call()))
      words.push_back(borrow(argument, link_->spot(), scope));
    const auto has = [&](std::initializer_list<std::size_t> positions) {
      return llvm::all_of(positions,
                          [&](std::size_t at) { return at < words.size() && !words[at].empty(); });
    };
    const std::string prefix = link_->prefix();
    if ((name == prefix + "Memcpy" || name == prefix + "MemcpyAsync") && has({0, 1, 2}))
      return download(scope, words[1], words[0], words[2]);
    if (name.starts_with(prefix + "MemcpyHtoD") && has({0, 1, 2}))
      return checked(scope, prefix,
                     fmt::format("{}MemcpyDtoH({}, {}, {})", prefix, words[1], words[0], words[2]));
    if (name == "clEnqueueWriteBuffer" && has({0, 1, 3, 4, 5}))
      return checked(scope, "cl",
                     fmt::format("clEnqueueReadBuffer({}, {}, CL_TRUE, {}, {}, {}, 0, NULL, NULL)",
                                 words[0], words[1], words[3], words[4], words[5]));
    if (name == "memcpy" && link_->library() == Library::Sycl && has({0, 1, 2}))
      return download(scope, words[1], words[0], words[2]);
    if (name == "deep_copy" && words.size() == 2 && has({0, 1}))
      return fmt::format("Kokkos::deep_copy({}, {});", words[1], words[0]);
    return "";
  }

  /// A class that uploads its data often has the method for the way back.
  ///   void Frame::toHost() { cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost); }
  std::string byOwnMethod(const Spot &scope) const {
    const CallExpr *upload = link_ && !remedy_.isToDevice ? link_->call() : nullptr;
    const auto *owner = upload ? dyn_cast<CXXMethodDecl>(link_->spot().function) : nullptr;
    const Spot caller = code_.spotAt(owner ? remedy_.link->site->caller : nullptr);
    const auto *call = caller.innermost<CXXMemberCallExpr>();
    if (!call || upload->getNumArgs() < 3 ||
        borrow(call->getImplicitObjectArgument(), caller, scope).empty())
      return "";
    const auto textOf = [&](const CallExpr *copy, unsigned index) {
      return link_->spot().source->textOf(*copy->getArg(index));
    };
    for (const CXXMethodDecl *method : owner->getParent()->methods())
      if (const auto calls = nodesIn<CallExpr>(method->getBody());
          method->getIdentifier() && method->getMinRequiredArguments() == 0 &&
          llvm::any_of(calls, [&](const CallExpr *copy) {
            return copy->getDirectCallee() == upload->getDirectCallee() &&
                   textOf(copy, 0) == textOf(upload, 1) && textOf(copy, 1) == textOf(upload, 0);
          }))
        return memberOf({call->getImplicitObjectArgument(), caller}, method->getName()) + "();";
    return "";
  }

  //   cudaMemcpy(host.data(), device, host.size(), cudaMemcpyDeviceToHost);
  void countBytes() {
    const CallExpr *copy = link_->call();
    if (!copy || copy->getNumArgs() < 3 || !calleeNameOf(*copy).contains_insensitive("memcpy"))
      return;
    const Source &source = *link_->spot().source;
    const Expr &host = *copy->getArg(remedy_.isToDevice ? 1 : 0)->IgnoreParenImpCasts();
    const Value size{copy->getArg(2), link_->spot(), remedy_.link->site};
    const auto isSizeof = [](const Value &part) {
      return isa<UnaryExprOrTypeTraitExpr>(part.expression);
    };
    if (!host.getType()->isVoidPointerType() &&
        llvm::none_of(Definitions(code_).sliceOf(size), isSizeof))
      proposer_.offer(
          Editor().replace(size.passage(),
                           fmt::format("{} * sizeof *{}", source.operandText(*size.expression),
                                       source.operandText(host))),
          "count the copy's size in bytes", Effect::Changes);
  }

  std::string download(const Spot &scope, const std::string &host, const std::string &device,
                       const std::string &bytes) const {
    const Value queue = producer_.queueAt(scope);
    const std::string prefix = (link_ && link_->call() ? *link_ : producer_).prefix();
    switch (producer_.library()) {
    case Library::Gpu:
      return checked(scope, prefix,
                     fmt::format("{0}Memcpy({1}, {2}, {3}, {0}MemcpyDeviceToHost)", prefix, host,
                                 device, bytes));
    case Library::Sycl:
      return queue ? memberOf(queue, fmt::format("memcpy({}, {}, {}).wait();", host, device, bytes))
                   : "";
    case Library::OpenCl:
      return queue ? checked(scope, "cl",
                             fmt::format(
                                 "clEnqueueReadBuffer({}, {}, CL_TRUE, 0, {}, {}, 0, NULL, NULL)",
                                 queue.passage().text(), device, bytes, host))
                   : "";
    default: return "";
    }
  }

  /// The variable that an object is named after, or that it is a member of.
  static const VarDecl *holderOf(StringRef name, const Spot &scope) {
    const std::vector<const VarDecl *> visible = scope.variables();
    const auto found =
        std::ranges::find(visible, name.substr(0, name.find_first_of(".-[")), &VarDecl::getName);
    return found == visible.end() ? nullptr : *found;
  }

  /// The classes that own memory give it by one of these.
  static std::string pointerTo(const std::string &name, const Spot &scope) {
    const VarDecl *holder = holderOf(name, scope);
    const StringRef type =
        holder && holder->getName() == name && !holder->getType()->isPointerType()
            ? classNameOf(holder->getType())
            : "";
    return name + (type.ends_with("_ptr") ? ".get()" : type.empty() ? "" : ".data()");
  }

  /// The size as the allocation has it, or else as the host's array has it.
  std::string bytesAt(const Spot &scope) const {
    const Spot allocation = code_.spotAt(device_.site);
    if (const auto *call = allocation.innermost<CallExpr>()) {
      const StringRef name = calleeNameOf(*call);
      const unsigned position = name == "clCreateBuffer" ? 2 : 1;
      if ((name.ends_with("Malloc") || position == 2) && position < call->getNumArgs())
        if (std::string bytes = borrow(call->getArg(position), allocation, scope); !bytes.empty())
          return bytes;
    }
    const VarDecl *holder = holderOf(host_.name, scope);
    if (!holder || !host_.size || host_.size != device_.size) return "";
    if (holder->getType()->isArrayType()) return "sizeof " + host_.name;
    if (classNameOf(holder->getType()) == "vector" && holder->getName() == host_.name)
      return fmt::format("{0}.size() * sizeof {0}[0]", host_.name);
    return "";
  }

  /// Where no copy can be mirrored, the names of the two objects serve.
  std::string fromNames(const Spot &scope) const {
    const std::string &host = host_.name;
    const std::string &device = device_.name;
    if ((host + device).find(' ') != std::string::npos) return "";
    if (producer_.library() == Library::Kokkos)
      return fmt::format("Kokkos::deep_copy({}, {});", remedy_.isToDevice ? device : host,
                         remedy_.isToDevice ? host : device);
    if (remedy_.isToDevice) return "";
    const VarDecl *vector = holderOf(device, scope);
    if (vector && classNameOf(vector->getType()) == "device_vector")
      return fmt::format("thrust::copy({0}.begin(), {0}.end(), {1});", device,
                         pointerTo(host, scope));
    const std::string bytes = bytesAt(scope);
    return bytes.empty() ? ""
                         : download(scope, pointerTo(host, scope), pointerTo(device, scope), bytes);
  }

  Proposer &proposer_;
  Code &code_;
  const remedy::Copy &remedy_;
  const HostCall &producer_;
  const MemoryObject &host_, &device_;
  std::optional<HostCall> link_;
};

} // namespace

void propose(Proposer &proposer, const remedy::Copy &remedy) {
  const HostCall producer(proposer.code, *remedy.producer);
  if (producer.library() == Library::OpenMp || producer.library() == Library::OpenAcc)
    proposeMapping(proposer, remedy, producer.library() == Library::OpenAcc);
  else
    Copies(proposer, remedy, producer).run();
}

} // namespace hetcheck::repair
