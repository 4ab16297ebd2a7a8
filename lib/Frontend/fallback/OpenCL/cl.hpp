#pragma once
#include "../CL/cl.hpp"
