// The tensors of a run. A Tensor of the program is one word, a handle, as it is in PyTorch, so
// copies, containers and branches need no model. What a handle stands for is kept here; one that
// the run did not make is described when it is first met.
#pragma once

#include "Options.h"
#include "Shape.h"

namespace hetcheck::torch {

struct Tensor {
  ShapeRef shape;
  /// Null for those of a contiguous tensor, times `step`.
  ShapeRef strides;
  Term step;
  /// Its layout is a caller's choice, which stands for all layouts unless the program looks for
  /// one.
  bool hasGivenLayout = false;
  Term storage;
  /// Of the first element, in elements.
  Term offset;
  Options options;
};

class Tensors : public Api {
public:
  explicit Tensors(ApiContext &api) : api_(api), survey_(api) {}

  void survey(const clang::FunctionDecl &function) override { survey_.walk(function.getBody()); }
  void surveyLinked(const clang::FunctionDecl &function) override { survey(function); }
  void beginEntry() override;

  /// The tensor that a call is made on, or else its first argument if that is one.
  std::optional<Argument> subjectOf(Call &call);
  /// Merges what `query` gives for each tensor that the argument may be.
  Term ask(const Argument &tensor, llvm::function_ref<Term(Tensor &)> query);
  /// The one tensor that the argument is; a lost one if it may be several.
  Tensor only(const Argument &tensor);
  /// Returns a new handle.
  Term add(Tensor tensor);
  /// From now on every copy of the argument stands for `handle`'s tensor.
  void replace(const Argument &tensor, Term handle);

  /// A contiguous tensor with memory of its own.
  Tensor make(const std::string &name, ShapeRef shape, Options options, Fill fill);
  /// One of which nothing was followed.
  Tensor lost(const std::string &name);
  ShapeRef lostShape(const std::string &name, Term count = {}, std::string member = "size");
  ShapeRef shapeOf(std::vector<Term> sizes);
  Term stride(Tensor &tensor, Term dimension);
  /// Nothing unless the rank is known.
  std::optional<std::vector<Term>> stridesOf(Tensor &tensor);
  /// The address of the first element, for elements of `bytes`; null if the program does not say.
  Term dataOf(const Tensor &tensor, Term bytes);
  /// The tensor's memory may have been given another size.
  void forgetSize(const Tensor &tensor);

  /// An array of the tensor's sizes or strides, which `listAt` knows again.
  Term listOf(Tensor &tensor, bool isOfStrides);
  struct List {
    Tensor tensor;
    bool isOfStrides = false;
  };
  List *listAt(Term address);
  /// The integers in an IntArrayRef or a container.
  ShapeRef shapeIn(const Argument &list, const std::string &name);

  /// Holds the current stream, which is 0 until the program sets one.
  Term currentStream();

private:
  struct Entry {
    Tensor tensor;
    /// Holds the handle of what it has become, or 0; null if it never changed.
    Term successor;
  };
  /// Memory that the run made. Its element type may be an input, so its size in bytes follows from
  /// the widest type that the program takes its data for.
  struct Made {
    Term count;
    Int width = 0;
  };

  Entry &entryAt(const Target &target);
  Tensor unknown(Source source, Term storage);

  ApiContext &api_;
  UseSurvey survey_;
  TermMap<Entry> entries_;
  TermMap<List> lists_;
  std::map<ObjectId, Made> made_;
  /// The memory of all the tensors of a table.
  std::map<ObjectId, Term> tables_;
  Term currentStream_;
  /// Lies in no function. Memory from there is a caller's, and so none that the run allocates.
  const Site *outside_ = nullptr;
};

/// The variable that a call's result initialises, for messages.
std::string nameOfResult(Call &call);

} // namespace hetcheck::torch
