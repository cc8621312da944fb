#include "checks/queries/NamedTensors.h"

namespace samedev {

using namespace analysis;

bool isNamedAnywhere(OpQueries &C, const TensorArgument &A) {
  Term Wanted = signatureOf(C.T, A.Tensor);
  return C.Op.IsCutShort || llvm::any_of(C.Op.Events, [&](const Event &E) {
           return (E.Kind == EventKind::PackCheck ||
                   E.Kind == EventKind::Declaration) &&
                  llvm::any_of(E.Buffers, [&](const Buffer &B) {
                    Term Storage = partsOf(C.T, B.Tensor).Storage;
                    return !isOneUnknownElement(Storage) &&
                           signatureOf(C.T, Storage) == Wanted;
                  });
         });
}

bool isMarked(OpQueries &C, const TensorArgument &A) {
  return llvm::any_of(C.events(EventKind::Exemption),
                      [&](const Event &E) { return C.involves(E, A); });
}

} // namespace samedev
