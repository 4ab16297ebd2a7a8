#pragma once
#include "KokkosGraph_Distance1Color.hpp"
