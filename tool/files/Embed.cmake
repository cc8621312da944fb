# Writes the C++ file OUTPUT, which holds the bytes of the files in PATHS under
# the names in NAMES. See Embedded.h.

set(rows "")
foreach(name path IN ZIP_LISTS NAMES PATHS)
  file(SIZE "${path}" size)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"tool/files/Embedded.h\"

llvm::ArrayRef<samedev::EmbeddedFile> samedev::embeddedFiles() {
  static constexpr EmbeddedFile Files[] = {
${rows}  };
  return Files;
}
")
