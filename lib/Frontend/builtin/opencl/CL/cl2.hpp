#pragma once
#include "opencl.hpp"
