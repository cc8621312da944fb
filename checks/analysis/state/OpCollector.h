// Gathers the entry points that an extension registers as it is loaded.

#ifndef SAMEDEV_CHECKS_ANALYSIS_STATE_OPCOLLECTOR_H
#define SAMEDEV_CHECKS_ANALYSIS_STATE_OPCOLLECTOR_H

#include "checks/analysis/domain/EntryPoint.h"
#include "llvm/ADT/StringMap.h"

namespace samedev::analysis {

class OpCollector {
public:
  void add(EntryPoint Op) { Ops.push_back(std::move(Op)); }
  /// A schema may be defined before its kernels, after them, or with one.
  void addSchema(llvm::StringRef Name, llvm::StringRef Schema) {
    Schemas[Name] = Schema;
  }

  llvm::ArrayRef<EntryPoint> all() const { return Ops; }
  size_t size() const { return Ops.size(); }
  void truncate(size_t Count) { Ops.resize(Count); }

  std::vector<EntryPoint> take() {
    for (EntryPoint &Op : Ops)
      Op.Schema = Schemas.lookup(Op.Name);
    return std::move(Ops);
  }

private:
  std::vector<EntryPoint> Ops;
  llvm::StringMap<std::string> Schemas;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_STATE_OPCOLLECTOR_H
