# Writes OUTPUT, which defines sourceStamp() as a hash of the files that LISTING names.

file(STRINGS ${LISTING} paths ENCODING UTF-8)
set(hashes "")
foreach(path IN LISTS paths)
  file(SHA256 ${path} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 stamp "${hashes}")

file(WRITE ${OUTPUT}
  "#include \"tool/cache/Stamp.h\"\n"
  "llvm::StringRef samedev::sourceStamp() { return \"${stamp}\"; }\n")
