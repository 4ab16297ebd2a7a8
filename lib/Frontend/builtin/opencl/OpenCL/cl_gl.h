#pragma once
#include "../CL/cl_gl.h"
