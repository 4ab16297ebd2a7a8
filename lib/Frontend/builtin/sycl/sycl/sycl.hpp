// SYCL 2020, with the spellings of SYCL 1.2.1 and the commonest oneAPI extensions.
#pragma once
#ifndef SYCL_LANGUAGE_VERSION
#define SYCL_LANGUAGE_VERSION 202012L
#endif
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif
#define SYCL_DEVICE_COPYABLE 1
#define SYCL_EXT_ONEAPI_MEMCPY2D 1
#define SYCL_EXT_ONEAPI_LOCAL_MEMORY 1

// Programs rely on the standard headers that every implementation happens to include.
#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "parts/queue.hpp"
#include "parts/groups.hpp"
#include "parts/extensions.hpp"
