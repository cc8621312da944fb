add_library(samedev-facts STATIC
  Backends.cpp
  MemoryLimit.cpp
  Parallel.cpp
  Workers.cpp
  facts/Anchors.cpp
  facts/Archive.cpp
  facts/Dump.cpp)
target_link_libraries(samedev-facts PUBLIC samedev-llvm)

add_library(samedev-model STATIC
  model/Cuda.cpp
  model/CudaLibraries.cpp
  model/Cutlass.cpp
  model/DLPack.cpp
  model/Declarations.cpp
  model/Hip.cpp
  model/Model.cpp
  model/Registration.cpp
  model/Runtime.cpp
  model/StableAbi.cpp
  model/Std.cpp
  model/Thrust.cpp
  model/Torch.cpp
  model/TvmFfi.cpp)
target_link_libraries(samedev-model PUBLIC samedev-facts)

add_library(samedev-extract STATIC
  extract/Builder.cpp
  extract/Callees.cpp
  extract/CheckedParts.cpp
  extract/Conditions.cpp
  extract/ErrorLog.cpp
  extract/Extract.cpp
  extract/LowerCall.cpp
  extract/LowerCallback.cpp
  extract/LowerExpression.cpp
  extract/LowerRegistration.cpp
  extract/LowerStatement.cpp
  extract/RawCode.cpp
  extract/SkippedRegions.cpp
  extract/StaticTemplates.cpp
  extract/SyntaxOfBody.cpp
  extract/SyntaxOfCalls.cpp
  extract/SyntaxOfGuards.cpp
  extract/Types.cpp)
target_link_libraries(samedev-extract PUBLIC samedev-model samedev-clang)

find_path(SAMEDEV_Z3_INCLUDE_DIR z3++.h PATH_SUFFIXES z3 REQUIRED)
find_library(SAMEDEV_Z3_LIBRARY z3 REQUIRED)

add_library(samedev-analysis STATIC
  analysis/Arithmetic.cpp
  analysis/Calls.cpp
  analysis/Escapes.cpp
  analysis/Exports.cpp
  analysis/Globals.cpp
  analysis/HostMemory.cpp
  analysis/Interpreter.cpp
  analysis/LoopFacts.cpp
  analysis/Loops.cpp
  analysis/Machine.cpp
  analysis/Memory.cpp
  analysis/Operators.cpp
  analysis/Ops.cpp
  analysis/Outlines.cpp
  analysis/Places.cpp
  analysis/Program.cpp
  analysis/Provenance.cpp
  analysis/Reach.cpp
  analysis/References.cpp
  analysis/Remembered.cpp
  analysis/Resizing.cpp
  analysis/Skipping.cpp
  analysis/Solver.cpp
  analysis/Structures.cpp
  analysis/Summaries.cpp
  analysis/TensorWalk.cpp
  analysis/Tensors.cpp
  analysis/Terms.cpp
  analysis/TypeRef.cpp
  analysis/Widening.cpp
  analysis/effects/Autograd.cpp
  analysis/effects/Callbacks.cpp
  analysis/effects/Checks.cpp
  analysis/effects/Conversions.cpp
  analysis/effects/CurrentDevice.cpp
  analysis/effects/Devices.cpp
  analysis/effects/LibraryCall.cpp
  analysis/effects/Lists.cpp
  analysis/effects/Maps.cpp
  analysis/effects/Memory.cpp
  analysis/effects/Metadata.cpp
  analysis/effects/OneLineChecks.cpp
  analysis/effects/Registrations.cpp
  analysis/effects/Streams.cpp
  analysis/effects/StreamOrder.cpp
  analysis/effects/TensorIterators.cpp
  analysis/effects/TensorOps.cpp
  analysis/effects/Values.cpp
  analysis/effects/Work.cpp)
target_include_directories(samedev-analysis SYSTEM PRIVATE ${SAMEDEV_Z3_INCLUDE_DIR})
target_link_libraries(samedev-analysis PUBLIC samedev-model PRIVATE ${SAMEDEV_Z3_LIBRARY})

add_library(samedev-rules STATIC
  rules/AmbientAllocation.cpp
  rules/AssumedContiguous.cpp
  rules/Blame.cpp
  rules/CachedDeviceState.cpp
  rules/Conflicts.cpp
  rules/Context.cpp
  rules/DefaultStream.cpp
  rules/DeprecatedType.cpp
  rules/DeviceOrigin.cpp
  rules/IncompleteCheck.cpp
  rules/Isolation.cpp
  rules/LateGuard.cpp
  rules/Lint.cpp
  rules/Memo.cpp
  rules/MissingCheck.cpp
  rules/MissingCudaCheck.cpp
  rules/MissingGuard.cpp
  rules/PackCheck.cpp
  rules/Rules.cpp
  rules/UnjudgedCode.cpp
  rules/UnorderedStream.cpp
  rules/UnrestoredDevice.cpp
  rules/UnverifiedOp.cpp
  rules/Verdict.cpp
  rules/WrongMemorySpace.cpp
  rules/repair/Calls.cpp
  rules/repair/Checks.cpp
  rules/repair/Guards.cpp
  rules/repair/Names.cpp
  rules/repair/Repair.cpp)
target_link_libraries(samedev-rules PUBLIC samedev-analysis)
