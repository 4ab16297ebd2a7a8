#pragma once
#include "../CL/cl_platform.h"
