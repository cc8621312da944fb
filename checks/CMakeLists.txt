# The engine's layers, lowest first. docs/internals/architecture.md says what each is for.

samedev_layer(checks/support)
samedev_layer(checks/facts USES checks/support)
samedev_layer(checks/model USES checks/facts)
# Every table has the same names for its parts.
set_property(TARGET samedev-checks-model PROPERTY UNITY_BUILD OFF)

samedev_layer(checks/frontend/lower USES checks/model LINKS samedev-clang)
samedev_layer(checks/frontend/extract USES checks/frontend/lower)

samedev_layer(checks/link USES checks/model)
samedev_layer(checks/report USES checks/facts)

# These folders still include each other.
file(GLOB_RECURSE engine CONFIGURE_DEPENDS
  symbolic/*.cpp analysis/*.cpp queries/*.cpp fixes/*.cpp rules/*.cpp)
add_library(samedev-engine STATIC ${engine})
target_link_libraries(samedev-engine PUBLIC samedev-checks-link samedev-checks-report samedev-z3)

file(GLOB lint CONFIGURE_DEPENDS lint/*.cpp)
add_library(samedev-checks-lint STATIC ${lint})
target_link_libraries(samedev-checks-lint PUBLIC samedev-engine)
set_property(TARGET samedev-checks-lint PROPERTY SAMEDEV_VISIBLE_FOLDERS
  checks/lint checks/link checks/report checks/model checks/facts checks/support)
