// TVM-FFI's tensors, which kernel libraries take in place of PyTorch's. The first word of a Tensor
// or a TensorView serves as the handle.
#include "Tensors.h"
#include "Torch.h"

namespace hetcheck::torch {
using namespace clang;
namespace {

/// The fields of a DLDataType and of a DLDevice, each an unknown of its tensor.
class Fields {
public:
  explicit Fields(Tensors &tensors) : tensors_(tensors) {}

  Outcome describe(Call &call, const Argument &subject) {
    ApiContext &api = call.api;
    const RecordDecl *record = call.resultType->getAsRecordDecl();
    if (!record || !call.result) return std::nullopt;
    for (const FieldDecl *field : record->fields()) {
      if (!ApiContext::isScalar(field->getType())) return std::nullopt;
      const Term value = tensors_.ask(subject, [&](Tensor &tensor) {
        Term &known = values_[field][tensor.options.dtype];
        const Source *source = tensor.shape->source();
        if (!known && source)
          known = source->unknown(api, call.name.str() + "()." + field->getNameAsString(),
                                  {0, MaxValue});
        return known ? known : api.lost(IntType);
      });
      api.poke(call.result + api.offsetOf(*field), value, api.scalarType(field->getType()));
    }
    return Done;
  }

private:
  static constexpr Int MaxValue = 255;

  Tensors &tensors_;
  llvm::DenseMap<const FieldDecl *, TermMap<Term>> values_;
};

Outcome compareTypes(Call &call) {
  ApiContext &api = call.api;
  if (call.className(0) != "DLDataType" || call.className(1) != "DLDataType") return std::nullopt;
  const auto of = [&](std::size_t side, StringRef field) {
    return api.fieldValue(call.address(side), call.arguments[side].type, field);
  };
  Term isSame = api.constant(1);
  for (const StringRef field : {"code", "bits", "lanes"})
    isSame = both(isSame, eq(of(0, field), of(1, field)));
  return call.name == "operator==" ? isSame : negation(isSame);
}

} // namespace

void addTvm(ApiContext &api, Tensors &tensors) {
  api.follow("tvm::ffi::ShapeView");
  api.on("tvm::*", [&, fields = std::make_shared<Fields>(tensors)](Call &call) -> Outcome {
    if (api.launch()) return std::nullopt;
    if (const Outcome outcome = queryList(tensors, call)) return outcome;
    if (call.name == "(constructor)" && isTensor(api, call.selfType) && call.size() == 1 &&
        isTensor(api, call.arguments[0].type))
      return api.poke(call.self, api.peek(call.address(0), PointerType), PointerType), Done;
    if (const std::optional<Argument> subject = tensors.subjectOf(call);
        subject && (call.name == "dtype" || call.name == "device"))
      return fields->describe(call, *subject);
    return queryTensor(tensors, call);
  });
  api.on("DLDataType::operator== DLDataType::operator!=", compareTypes);
  api.on("TVMFFIEnvGetStream",
         [&](Call &) { return api.peek(tensors.currentStream(), PointerType); });
}

} // namespace hetcheck::torch
