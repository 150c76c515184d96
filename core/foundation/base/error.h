#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace thalweg {

/// A failure that the user can act on. Its message names the file, the cause and the cure.
class Error : public std::runtime_error {
public:
    template <typename... Arguments>
    explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

/// A setting that cannot be right whatever the data: an unknown name, or a value out of range.
class UsageError : public Error {
public:
    using Error::Error;
};

} // namespace thalweg
