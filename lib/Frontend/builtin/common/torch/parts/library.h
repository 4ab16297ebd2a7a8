// How an extension registers its operators with PyTorch, and its functions with autograd.
#pragma once
#include "tensor.h"

#include <unordered_map>

namespace c10 {
enum class DispatchKey : uint16_t {
  CPU,
  CUDA,
  HIP,
  XPU,
  Meta,
  Autograd,
  AutogradCUDA,
  Autocast,
  CompositeExplicitAutograd,
  CompositeImplicitAutograd
};
struct IValue {
  IValue();
  template <class _Tp> IValue(const _Tp &);
  int64_t toInt() const;
  double toDouble() const;
  bool toBool() const;
  at::Tensor toTensor() const;
  std::vector<int64_t> toIntVector() const;
};
} // namespace c10

namespace torch {
struct Library {
  template <class... _Args> Library &def(_Args &&...);
  template <class... _Args> Library &impl(_Args &&...);
  Library &set_python_module(const char *, const char * = "");
};
struct RegisterOperators {
  template <class... _Args> RegisterOperators(_Args &&...);
  template <class... _Args> RegisterOperators &&op(_Args &&...);
};

namespace autograd {
using Variable = Tensor;
using variable_list = std::vector<Tensor>;
using tensor_list = variable_list;
struct AutogradContext {
  std::unordered_map<std::string, IValue> saved_data;
  void save_for_backward(variable_list), mark_dirty(const variable_list &),
      mark_non_differentiable(const variable_list &), set_materialize_grads(bool);
  variable_list get_saved_variables() const;
  bool needs_input_grad(size_t) const;
};
template <class _Tp> struct Function {
  template <class... _Args> static auto apply(_Args &&...__args) {
    AutogradContext __context;
    return _Tp::forward(&__context, static_cast<_Args &&>(__args)...);
  }
};
} // namespace autograd
} // namespace torch

#define TORCH_FN(function) function
#define TORCH_SELECTIVE_NAME(name) name
#define TORCH_SELECTIVE_SCHEMA(schema) schema
#define TORCH_LIBRARY(space, library) \
  static void C10_ANONYMOUS_VARIABLE(TORCH_LIBRARY_init_)(::torch::Library & library)
#define TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define TORCH_LIBRARY_IMPL(space, key, library) TORCH_LIBRARY(space, library)
