// All of the tensor library that needs no device, with the standard headers that programs count on
// getting from it.
#pragma once
#include "dispatch.h"

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cstring>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <sstream>
#include <unordered_map>
