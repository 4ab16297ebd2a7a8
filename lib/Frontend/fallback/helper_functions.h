// Stands in for the header of NVIDIA's samples that gathers their helpers, but for those of images.
#pragma once
#include <algorithm>
#include <assert.h>
#include <iostream>
#include <math.h>
#include <vector>

#include "helper_string.h"
#include "helper_timer.h"
