#pragma once
#include "KokkosSparse_CrsMatrix.hpp"
