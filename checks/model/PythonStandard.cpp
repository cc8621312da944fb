// Python's built-in functions and types, and its standard library.

#include "checks/model/Python.h"

namespace samedev::model::python {

static constexpr Row<Effect> Calls[] = {
    {Effect::Same, "copy.{copy,deepcopy} builtins.iter <tuple>.copy"},
    {Effect::Last, "typing.cast"},
    {Effect::None, "builtins.print warnings.warn <object>.__init__"},
    {Effect::Reflect, "builtins.{globals,eval}"},
    {Effect::ToBool, "builtins.bool"},
    {Effect::ToNumber, "builtins.{int,float} operator.index"},
    {Effect::ToText, "builtins.str"},
    {Effect::TextMethod, "<str>.*"},
    {Effect::IsInstance, "builtins.isinstance"},
    {Effect::TypeOf, "builtins.type"},
    {Effect::HasAttribute, "builtins.hasattr"},
    {Effect::GetAttribute, "builtins.getattr"},
    {Effect::SetAttribute, "builtins.setattr <object>.__setattr__"},
    {Effect::ImportModule, "importlib.import_module builtins.__import__"},
    {Effect::FindModule, "sys.modules.{get,__getitem__}"},

    {Effect::Decorator,
     "dataclasses.dataclass abc.abstractmethod functools.update_wrapper "
     "typing{,_extensions}.{final,override,overload,no_type_check}"},
    {Effect::MakeDecorator, "functools.wraps"},
    {Effect::StaticMethod, "builtins.staticmethod"},
    {Effect::ClassMethod, "builtins.classmethod"},
    {Effect::Property, "builtins.property functools.cached_property"},
    {Effect::Partial, "functools.partial types.MethodType"},
    {Effect::Memoize, "functools.{cache,lru_cache}"},
    {Effect::ContextManager, "contextlib.contextmanager"},
    {Effect::NullContext, "contextlib.{nullcontext,suppress,closing}"},
    {Effect::ExitStack, "contextlib.ExitStack"},
    {Effect::EnterContext, "<ExitStack>.enter_context"},
    {Effect::NewInstance, "{<object>,builtins.object}.__new__"},
    {Effect::Namespace, "types.SimpleNamespace argparse.Namespace"},
    {Effect::NamedTuple, "collections.namedtuple"},

    {Effect::Length, "builtins.len"},
    {Effect::Range, "builtins.range"},
    {Effect::Enumerate, "builtins.enumerate"},
    {Effect::Zip, "builtins.zip"},
    {Effect::Chain, "itertools.chain"},
    {Effect::Reversed, "builtins.reversed"},
    {Effect::Map, "builtins.map"},
    {Effect::Filter, "builtins.filter"},
    {Effect::Next, "builtins.next"},
    {Effect::Any, "builtins.any"},
    {Effect::All, "builtins.all"},
    {Effect::Reduce, "builtins.{min,max,sum,abs,pow,round,divmod} "
                     "operator.{add,sub,mul,truediv,floordiv,neg}"},
    // No verdict depends on the order.
    {Effect::ToList,
     "builtins.{list,sorted} collections.deque <list>.copy <dict>.keys"},
    {Effect::ToTuple, "builtins.tuple"},
    {Effect::ToSet, "builtins.{set,frozenset} <set>.copy"},
    {Effect::ToDict, "builtins.dict collections.OrderedDict <dict>.copy "
                     "weakref.Weak{Key,Value}Dictionary"},
    {Effect::DefaultDict, "collections.defaultdict"},
    {Effect::Add, "<list>.{append,appendleft,insert} <set>.add"},
    {Effect::Extend, "<list>.extend {<set>,<dict>}.update"},
    {Effect::Get, "<dict>.get"},
    {Effect::SetDefault, "<dict>.setdefault"},
    {Effect::Pop, "{<list>,<set>,<dict>}.pop <list>.popleft"},
    {Effect::Items, "<dict>.items"},
    {Effect::Values, "<dict>.values"},

    {Effect::Pure, "os.{getenv,environ.get} importlib.util.find_spec math.* "
                   "builtins.{id,callable,issubclass,hash}"},
    {Effect::Plain,
     "{<list>,<set>,<dict>,<tuple>,builtins,operator,itertools,inspect}.* "
     "{logging,warnings,os,sys,time,re,json,threading,packaging,pathlib}.*"},
};

static constexpr Row<Effect> Attributes[] = {
    {Effect::False, "typing.TYPE_CHECKING"},
};

static constexpr Row<Trait> Traits[] = {
    {Trait::Installed,
     "__future__ abc argparse builtins collections contextlib copy dataclasses "
     "enum functools importlib inspect itertools json logging math numpy "
     "operator os packaging pathlib platform re subprocess sys threading time "
     "typing typing_extensions warnings weakref"},
};

const Table &standardTable() {
  static constexpr Table Known = {Calls, Attributes, Traits};
  return Known;
}

} // namespace samedev::model::python
