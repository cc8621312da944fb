# Links samedev-llvm and samedev-clang to static libraries. The linker takes only the objects that
# are used, so a library too many costs nothing.

# LLVM's package names the shared forms of these.
set(system_libraries ${SAMEDEV_ZLIB_ARCHIVE} ${SAMEDEV_ZSTD_ARCHIVE} ${SAMEDEV_Z3_LIBRARY})
set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES
  LLVMDemangle ${system_libraries} rt dl m pthread)

llvm_map_components_to_libnames(llvm_libraries
  FrontendDriver FrontendHLSL FrontendOpenMP Option Plugins ProfileData Support TargetParser
  WindowsDriver)
target_link_libraries(samedev-llvm INTERFACE ${llvm_libraries})

# Each comes before those that it uses.
foreach(name IN ITEMS
    Tooling DependencyScanning Index Driver Frontend Options Parse Serialization Sema APINotes
    AnalysisLifetimeSafety Analysis Edit Format ToolingInclusions ToolingCore Rewrite ASTMatchers
    AST Lex Support Basic)
  set(archive ${LLVM_LIBRARY_DIR}/libclang${name}.a)
  if(NOT EXISTS ${archive})
    message(FATAL_ERROR
      "Cannot find ${archive}. A self-contained samedev, such as the one in a wheel, needs Clang's "
      "static libraries (libclang-22-dev on Debian and Ubuntu).")
  endif()
  target_link_libraries(samedev-clang INTERFACE ${archive})
endforeach()
target_link_libraries(samedev-clang INTERFACE samedev-llvm)
target_link_options(samedev-clang INTERFACE LINKER:--gc-sections LINKER:--as-needed)
