// What a PyTorch extension includes: the C++ API and pybind11.
#pragma once
#include "all.h"

#include <pybind11/pybind11.h>
namespace py = pybind11;
