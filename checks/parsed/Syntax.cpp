#include "checks/parsed/Syntax.h"

namespace samedev {

const BodySyntax &FileSyntax::bodyOf(facts::FunctionId Id) const {
  static const BodySyntax Blank;
  return Id < Bodies.size() ? Bodies[Id] : Blank;
}

} // namespace samedev
