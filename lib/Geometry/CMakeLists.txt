hetcheck_library(Geometry)
# The shim links this library into programs that have no fmt of their own, or another version.
target_link_libraries(hetcheckGeometry PRIVATE fmt::fmt-header-only)
set_target_properties(hetcheckGeometry PROPERTIES POSITION_INDEPENDENT_CODE ON
                                                  CXX_VISIBILITY_PRESET hidden)
