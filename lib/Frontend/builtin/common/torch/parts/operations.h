// The names of the operations on tensors that have no model of their own. Each takes a tensor and
// then anything, and what it gives is not followed.
#pragma once

// clang-format off
// These also have a form that works in place, whose name ends in an underscore.
#define __TORCH_UPDATING_OPERATIONS(each) \
  each(abs) each(acos) each(add) each(addcdiv) each(addcmul) each(addmm) each(addmv) each(asin) \
  each(atan) each(atan2) each(baddbmm) each(bitwise_and) each(bitwise_not) each(bitwise_or) \
  each(ceil) each(clamp) each(clamp_max) each(clamp_min) each(cos) each(cumprod) each(cumsum) \
  each(div) each(eq) each(erf) each(exp) each(floor) each(floor_divide) each(fmod) each(ge) \
  each(gelu) each(gt) each(index_add) each(index_copy) each(index_fill) each(index_put) each(le) \
  each(lerp) each(log) each(log1p) each(log2) each(logical_and) each(logical_not) \
  each(logical_or) each(lt) each(masked_fill) each(masked_scatter) each(mul) each(nan_to_num) \
  each(ne) each(neg) each(pow) each(reciprocal) each(relu) each(remainder) each(round) \
  each(rsqrt) each(scatter) each(scatter_add) each(sigmoid) each(sign) each(silu) each(sin) \
  each(sqrt) each(square) each(sub) each(tan) each(tanh) each(tril) each(triu)
#define __TORCH_OTHER_OPERATIONS(each) \
  each(all) each(amax) each(amin) each(any) each(argmax) each(argmin) each(argsort) \
  each(bincount) each(bmm) each(count_nonzero) each(diagonal) each(dot) each(flip) each(gather) \
  each(index) each(index_select) each(isfinite) each(isinf) each(isnan) each(log_softmax) \
  each(logsumexp) each(masked_select) each(matmul) each(maximum) each(mean) each(minimum) \
  each(mm) each(movedim) each(mv) each(nonzero) each(norm) each(outer) each(prod) \
  each(repeat_interleave) each(roll) each(softmax) each(sum) each(take) each(tile) \
  each(unflatten) each(var) each(where)
#define __TORCH_FILLING_OPERATIONS(each) \
  each(bernoulli_) each(copy_) each(exponential_) each(fill_) each(normal_) each(random_) \
  each(uniform_) each(zero_)
// These give two tensors, and those a list.
#define __TORCH_PAIR_OPERATIONS(each) \
  each(cummax) each(cummin) each(kthvalue) each(sort) each(topk)
#define __TORCH_LIST_OPERATIONS(each) \
  each(chunk) each(split) each(split_with_sizes) each(unbind)
// These have no member form.
#define __TORCH_FREE_OPERATIONS(each) \
  each(avg_pool2d) each(batch_norm) each(constant_pad_nd) each(conv1d) each(conv2d) each(conv3d) \
  each(dropout) each(embedding) each(layer_norm) each(linear) each(max_pool2d) each(one_hot) \
  each(pad) each(searchsorted) each(view_as_complex) each(view_as_real)
// clang-format on
