#pragma once
#include "../CL/cl_ext.h"
