// A matrix's pixels always count as set, since any view of it may be another call's output.
#include "OpenCv.h"

namespace hetcheck {
using namespace clang;
namespace {

/// A type is `depth + Depths * (channels - 1)`, and the low bits of a matrix's flags.
constexpr Int Depths = 8, Types = 4096;
constexpr std::array<Int, Depths> BytesOfDepth{1, 1, 2, 2, 4, 4, 8, 2};
constexpr Int Grey = 0, Colour = 2 * Depths;
constexpr Interval SidesOfImage{1, 1 << 20};

class Matrix {
public:
  Matrix(ApiContext &api, Term address, QualType type)
      : api_(api), address_(address), type_(type) {}
  explicit Matrix(Call &call) : Matrix(call.api, call.self, call.selfType) {}

  Term operator[](StringRef name) const { return api_.fieldValue(address_, type_, name); }
  /// Null if the type is not known.
  Term channels() const {
    const Term flags = (*this)["flags"];
    return flags.isConstant() ? api_.constant(flags.value() % Types / Depths + 1) : Term();
  }
  Term pixelSize() const {
    if (!channels()) return {};
    return channels() *
           BytesOfDepth.at(static_cast<std::size_t>((*this)["flags"].value() & (Depths - 1)));
  }
  /// Where the bytes from one row to the next are kept; null if the class has no such member.
  Term step() const {
    const std::optional<Argument> steps = api_.field(address_, type_, "step");
    const auto first = steps ? api_.field(steps->term, steps->type, "buf") : std::nullopt;
    return first ? first->term : Term();
  }

  /// With a null `data` it gets memory of its own, and with a `pitch` of 0 its rows are packed.
  void make(Term rows, Term columns, Term type, Term data, Term pitch) const {
    api_.setContents(address_, api_.constant(api_.sizeOf(type_)), Fill::Lost);
    set("flags", type);
    set("rows", rows);
    set("cols", columns);
    const Term packed = pixelSize() ? columns * pixelSize() : Term();
    set("data", data ? data
                     : api_.allocate(Space::Pageable, "the image", packed ? rows * packed : Term(),
                                     Fill::Data));
    if (packed && step()) api_.poke(step(), ite(eq(pitch, api_.constant(0)), packed, pitch));
  }

private:
  void set(StringRef name, Term value) const {
    if (const std::optional<Argument> member = api_.field(address_, type_, name))
      api_.poke(member->term, value, api_.scalarType(member->type));
  }

  ApiContext &api_;
  Term address_;
  QualType type_;
};

//   cv::Mat edges(rows, cols, CV_8UC1);
//   cv::Mat view(cv::Size(cols, rows), CV_32FC1, pixels, pitch);
Outcome construct(Call &call) {
  ApiContext &api = call.api;
  const bool hasSize = call.className(0) == "cv::Size_";
  const std::size_t type = hasSize ? 1 : 2;
  const auto isNumber = [&](std::size_t index) {
    return call.arguments[index].type->isIntegralOrEnumerationType();
  };
  if (call.size() <= type || !isNumber(type) || (!hasSize && !(isNumber(0) && isNumber(1))))
    return {};
  const auto side = [&](StringRef name, std::size_t index) {
    return hasSize ? api.fieldValue(call.address(0), call.arguments[0].type, name)
                   : call.value(index);
  };
  const bool isView = call.size() > type + 2 && call.arguments[type + 1].type->isPointerType();
  if (isView) api.opaque(call);
  Matrix(call).make(side("height", 0), side("width", 1), call.value(type),
                    isView ? call.value(type + 1) : Term(),
                    isView ? call.value(type + 2) : api.constant(0));
  return Done;
}

//   cv::Mat image = cv::imread(path, cv::IMREAD_GRAYSCALE);
Outcome readImage(Call &call) {
  ApiContext &api = call.api;
  if (!call.result) return {};
  const auto side = [&](std::string_view name) {
    return api.unknowns().dependingOn(name, SidesOfImage, trait::Input, api.varying());
  };
  const Term mode = call.value(1);
  const Term type =
      mode.is(0) || mode.is(1) ? api.constant(mode.is(0) ? Grey : Colour) : api.lost(IntType);
  const Term rows = side("rows");
  Matrix(api, call.result, call.resultType).make(rows, side("cols"), type, {}, api.constant(0));
  return Done;
}

/// `ptr` and `at`. With one index, `at` counts along whichever axis is not 1.
Outcome locate(Call &call) {
  ApiContext &api = call.api;
  const Matrix matrix(call);
  const Term pixel =
      call.name == "at" ? api.constant(api.sizeOf(call.resultType)) : matrix.pixelSize();
  const bool isKnown =
      matrix.step() && (call.size() == 2 ? bool(pixel) : call.size() == 1 && call.name == "ptr") &&
      llvm::all_of(call.arguments,
                   [](const Argument &index) { return index.type->isIntegerType(); });
  const Term offset = !isKnown ? api.lost(IntType)
                               : call.value(0) * api.peek(matrix.step()) +
                                     (call.size() == 2 ? call.value(1) * pixel : api.constant(0));
  return api.advance(matrix["data"], offset, api.context().CharTy);
}

} // namespace

void addOpenCv(ApiContext &api) {
  api.on("cv::Mat::(constructor)", construct);
  api.on("cv::imread", readImage);
  api.on("cv::Mat::ptr cv::Mat::at", locate);
  api.on("cv::Mat::(destructor)", [](Call &) { return Done; });
  const auto query = [&](StringRef name, const std::function<Term(const Matrix &)> &answer) {
    api.on(name, [answer](Call &call) {
      const Term value = call.size() == 0 ? answer(Matrix(call)) : Term();
      return value ? Outcome(value) : std::nullopt;
    });
  };
  query("cv::Mat::channels", &Matrix::channels);
  query("cv::Mat::elemSize", &Matrix::pixelSize);
  query("cv::Mat::total", [](const Matrix &matrix) { return matrix["rows"] * matrix["cols"]; });
  query("cv::Mat::type",
        [](const Matrix &matrix) { return matrix.channels() ? matrix["flags"] : Term(); });
  query("cv::Mat::empty", [&api](const Matrix &matrix) {
    return either(eq(matrix["rows"], api.constant(0)), eq(matrix["cols"], api.constant(0)));
  });
  api.on("cv::MatStep::(conversion)", [](Call &call) {
    const std::optional<Argument> steps = call.api.field(call.self, call.selfType, "buf");
    return steps ? Outcome(call.api.peek(steps->term)) : std::nullopt;
  });
  api.on("cv::Size_::(constructor)", [](Call &call) -> Outcome {
    if (call.size() != 2) return {};
    for (const auto [index, name] : llvm::enumerate(std::array{"width", "height"}))
      if (const std::optional<Argument> side = call.api.field(call.self, call.selfType, name))
        call.api.poke(side->term, call.value(index), call.api.scalarType(side->type));
    return Done;
  });
}

} // namespace hetcheck
