# The engine's layers, lowest first. docs/internals/architecture.md says what each is for.

samedev_layer(checks/support)
samedev_layer(checks/facts USES checks/support)
samedev_layer(checks/parsed USES checks/facts)
samedev_layer(checks/model USES checks/facts)
# Every table has the same names for its parts.
set_property(TARGET samedev-checks-model PROPERTY UNITY_BUILD OFF)

samedev_layer(checks/frontend/lower USES checks/model checks/parsed LINKS samedev-clang)
samedev_layer(checks/frontend/extract USES checks/frontend/lower)
samedev_layer(checks/frontend/python USES checks/model LINKS samedev-tree-sitter)

samedev_layer(checks/link USES checks/model)
samedev_layer(checks/symbolic USES checks/support LINKS samedev-z3)

samedev_layer(checks/analysis/domain USES checks/symbolic checks/link)
samedev_layer(checks/analysis/state USES checks/analysis/domain)
samedev_layer(checks/analysis/values USES checks/analysis/state)
samedev_layer(checks/analysis/pointers USES checks/analysis/values)
samedev_layer(checks/analysis/effects USES checks/analysis/pointers)
samedev_layer(checks/analysis/loops USES checks/analysis/state)
samedev_layer(checks/analysis/python USES checks/analysis/effects)
samedev_layer(checks/analysis/exec USES checks/analysis/python checks/analysis/loops)
samedev_layer(checks/analysis/ops USES checks/analysis/exec)

samedev_layer(checks/report USES checks/parsed)
samedev_layer(checks/queries USES checks/report checks/analysis/pointers)
samedev_layer(checks/fixes USES checks/queries)
samedev_layer(checks/rules USES checks/fixes)
samedev_layer(checks/lint USES checks/rules checks/analysis/ops)
