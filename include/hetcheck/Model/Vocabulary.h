// The words that each dialect has for the parts of a launch. Messages use no others.
#pragma once

#include <array>
#include <string_view>

namespace hetcheck {

struct Vocabulary {
  std::string_view item, group, barrier;
  /// In the order that the dialect counts its axes.
  std::array<std::string_view, 3> axes, groupSize, groupCount;
};

inline constexpr std::array<std::string_view, 3> NumberedAxes{"dimension 0", "dimension 1",
                                                              "dimension 2"};

inline constexpr Vocabulary CudaWords{"thread",
                                      "block",
                                      "__syncthreads()",
                                      {"x", "y", "z"},
                                      {"blockDim.x", "blockDim.y", "blockDim.z"},
                                      {"gridDim.x", "gridDim.y", "gridDim.z"}};
inline constexpr Vocabulary OpenClWords{
    "work-item",
    "work-group",
    "a barrier",
    NumberedAxes,
    {"get_local_size(0)", "get_local_size(1)", "get_local_size(2)"},
    {"get_num_groups(0)", "get_num_groups(1)", "get_num_groups(2)"}};
inline constexpr Vocabulary SyclWords{
    "work-item",
    "work-group",
    "a barrier",
    NumberedAxes,
    {"get_local_range(0)", "get_local_range(1)", "get_local_range(2)"},
    {"get_group_range(0)", "get_group_range(1)", "get_group_range(2)"}};
/// For a region of directives whose work-items are the threads of teams.
inline constexpr Vocabulary TeamWords{"thread",
                                      "team",
                                      "a barrier",
                                      NumberedAxes,
                                      {"omp_get_num_threads()"},
                                      {"omp_get_num_teams()"}};
/// For one whose work-items are the iterations of a loop.
inline constexpr Vocabulary LoopWords{"iteration", "team", "a barrier", NumberedAxes};

} // namespace hetcheck
