// Part of pybind11.
#include "pybind11.h"
