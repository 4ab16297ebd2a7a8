// A call uses its buffers when it is made, whether it blocks or not.
#include "Mpi.h"

#include <llvm/ADT/StringSwitch.h>

namespace hetcheck {
using namespace clang;
namespace {

/// The positions of a buffer's arguments.
struct Buffer {
  std::size_t pointer, count, type;
  /// Whether the call uses just `count` elements, on every rank.
  bool isExact = true;
};
struct Signature {
  StringRef names;
  std::optional<Buffer> sent, received;
};

constexpr std::array Signatures{
    Signature{"MPI_Send MPI_Ssend MPI_Bsend MPI_Rsend MPI_Isend MPI_Issend MPI_Ibsend MPI_Irsend "
              "MPI_Put MPI_Accumulate",
              Buffer{0, 1, 2}, std::nullopt},
    Signature{"MPI_Recv MPI_Irecv MPI_Get", std::nullopt, Buffer{0, 1, 2}},
    Signature{"MPI_Sendrecv", Buffer{0, 1, 2}, Buffer{5, 6, 7}},
    Signature{"MPI_Sendrecv_replace", Buffer{0, 1, 2}, Buffer{0, 1, 2}},
    Signature{"MPI_Bcast MPI_Ibcast", Buffer{0, 1, 2}, Buffer{0, 1, 2, false}},
    Signature{"MPI_Allreduce MPI_Iallreduce MPI_Scan MPI_Iscan", Buffer{0, 2, 3}, Buffer{1, 2, 3}},
    Signature{"MPI_Reduce MPI_Ireduce MPI_Exscan MPI_Iexscan", Buffer{0, 2, 3},
              Buffer{1, 2, 3, false}},
    Signature{"MPI_Gather MPI_Igather MPI_Gatherv MPI_Igatherv MPI_Allgather MPI_Iallgather "
              "MPI_Allgatherv MPI_Iallgatherv MPI_Alltoall MPI_Ialltoall",
              Buffer{0, 1, 2}, Buffer{3, 4, 5, false}},
    Signature{"MPI_Scatter MPI_Iscatter", Buffer{0, 1, 2, false}, Buffer{3, 4, 5}},
    Signature{"MPI_File_write MPI_File_write_all", Buffer{1, 2, 3}, std::nullopt},
    Signature{"MPI_File_write_at MPI_File_write_at_all", Buffer{2, 3, 4}, std::nullopt},
    Signature{"MPI_File_read MPI_File_read_all", std::nullopt, Buffer{1, 2, 3}},
    Signature{"MPI_File_read_at MPI_File_read_at_all", std::nullopt, Buffer{2, 3, 4}},
};

/// 0 for a derived type. MPICH's handles hold the size; Open MPI's are named variables.
Int elementSize(Call &call, std::size_t index) {
  constexpr Int PredefinedInMpich = 0x4c;
  const Term handle = call.value(index);
  if (handle.isConstant() && handle.value() >> 24 == PredefinedInMpich)
    return handle.value() >> 8 & 0xff;
  const MemoryObject *object = call.api.objectOf(handle);
  std::string name = object ? object->name : "";
  if (const Expr *written = index < call.size() ? call.arguments[index].expression : nullptr)
    if (const auto *variable = dyn_cast<DeclRefExpr>(written->IgnoreParenCasts()))
      if (variable->getDecl()->getName().starts_with("MPI_"))
        name = "ompi_" + variable->getDecl()->getName().lower();
  StringRef type = name;
  if (!type.consume_front("ompi_mpi_")) return 0;
  type.consume_front("unsigned_");
  return llvm::StringSwitch<Int>(type)
      .Cases({"byte", "char", "int8_t", "uint8_t"}, 1)
      .Cases({"short", "int16_t", "uint16_t"}, 2)
      .Cases({"int", "unsigned", "float", "int32_t", "uint32_t"}, 4)
      .Cases({"long", "long_long", "long_long_int", "double", "int64_t", "uint64_t"}, 8)
      .Default(0);
}

void use(Call &call, const Buffer &buffer, AccessKind kind) {
  ApiContext &api = call.api;
  const Term address = call.value(buffer.pointer);
  const Int unit = buffer.isExact ? elementSize(call, buffer.type) : 0;
  const Term size = unit == 0 ? Term() : call.value(buffer.count) * unit;
  const std::size_t known = api.run().events.size();
  api.touch(address, size, kind);
  for (HostEvent &event : llvm::drop_begin(api.run().events, known))
    if (auto *recorded = std::get_if<HostUse>(&event.what)) recorded->isMessage = true;
  if (writes(kind)) api.setContents(address, size, Fill::Data);
}

/// Where a process stands in a communicator.
struct Membership {
  Term rank, ranks;
};
/// By the id of the communicator's term.
using Memberships = std::map<std::uint32_t, Membership>;

Outcome ask(Call &call, Term Membership::*answer) {
  constexpr Int MaxRanks = 1 << 16;
  // This one has neighbours on all sides, in a row, a square or a cube of these.
  constexpr Int InnerRank = 21, ManyRanks = 64;
  ApiContext &api = call.api;
  Membership &own = api.shared<Memberships>()[call.value(0).id()];
  if (!own.rank)
    own = {api.unknowns().symbol("rank", {0, MaxRanks}, trait::Input),
           api.unknowns().symbol("ranks", {1, MaxRanks}, trait::Input)};
  HostRun &run = api.run();
  run.defaults.insert(run.defaults.end(), {{own.rank, 0}, {own.ranks, 2}});
  run.alternatives.insert(run.alternatives.end(), {{own.rank, InnerRank}, {own.ranks, ManyRanks}});
  api.assume(lt(own.rank, own.ranks));
  api.store(call.value(1), IntType, own.*answer);
  return api.constant(0);
}

} // namespace

void addMpi(ApiContext &api) {
  for (const Signature &signature : Signatures)
    api.on(signature.names, [&signature](Call &call) -> Outcome {
      if (signature.sent) use(call, *signature.sent, AccessKind::Read);
      if (signature.received) use(call, *signature.received, AccessKind::Write);
      return call.api.constant(0);
    });
  api.on("MPI_Comm_rank", [](Call &call) { return ask(call, &Membership::rank); });
  api.on("MPI_Comm_size", [](Call &call) { return ask(call, &Membership::ranks); });
  // None of these waits for a device.
  api.on("MPI_Init MPI_Finalize MPI_Barrier MPI_Wait MPI_Waitall",
         [](Call &call) -> Outcome { return call.api.constant(0); });
  api.on("MPI_Abort", [](Call &call) -> Outcome {
    call.api.halt();
    return call.api.constant(0);
  });
}

} // namespace hetcheck
