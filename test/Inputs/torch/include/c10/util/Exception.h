// PyTorch's exception, and the macros that throw it or warn.
#pragma once
#include <c10/util/StringUtil.h>
#include <exception>
#include <stdexcept>

namespace c10 {
class Error : public std::exception {
 public:
  Error(SourceLocation source_location, std::string msg);
  const char* what() const noexcept override;
};

class ValueError : public Error {
  using Error::Error;
};

class Warning {
 public:
  Warning(const SourceLocation& source_location, std::string msg);
};
void warn(const Warning& warning);

namespace detail {
template <class... Args>
const char* torchCheckMsgImpl(const char* msg, const Args&... args);
[[noreturn]] void torchCheckFail(const char* func, const char* file, uint32_t line, const char* msg);
[[noreturn]] void torchInternalAssertFail(
    const char* func, const char* file, uint32_t line, const char* condMsg, const std::string& userMsg);
} // namespace detail
} // namespace c10

#define TORCH_CHECK(ok, ...)                                                                 \
  if (C10_UNLIKELY(!(ok))) {                                                                 \
    ::c10::detail::torchCheckFail(                                                           \
        __func__, __FILE__, __LINE__, ::c10::detail::torchCheckMsgImpl(#ok, ##__VA_ARGS__)); \
  }

#define TORCH_CHECK_VALUE(ok, ...)                                                    \
  if (C10_UNLIKELY(!(ok))) {                                                          \
    throw ::c10::ValueError({__func__, __FILE__, __LINE__}, ::c10::str(__VA_ARGS__)); \
  }

#define TORCH_INTERNAL_ASSERT(ok, ...)                                                                  \
  if (C10_UNLIKELY(!(ok))) {                                                                            \
    ::c10::detail::torchInternalAssertFail(__func__, __FILE__, __LINE__, #ok, ::c10::str(__VA_ARGS__)); \
  }

#ifdef NDEBUG
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(...) while (false) TORCH_INTERNAL_ASSERT(__VA_ARGS__)
#else
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(...) TORCH_INTERNAL_ASSERT(__VA_ARGS__)
#endif

#define AT_ERROR(...) do { TORCH_CHECK(false, __VA_ARGS__); } while (false)
#define AT_ASSERTM(ok, ...) do { TORCH_INTERNAL_ASSERT(ok, __VA_ARGS__); } while (false)
#define TORCH_WARN(...) ::c10::warn(::c10::Warning({__func__, __FILE__, __LINE__}, ::c10::str(__VA_ARGS__)));
