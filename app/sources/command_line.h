#pragma once

// How both programs use CLI11.

#include <CLI/CLI.hpp>

#include <optional>

// CLI11 includes windows.h, which defines these away.
#undef near
#undef far

namespace thalweg {

using Words = std::vector<std::string>;

/// An option that may be repeated, with one word each time; `take` is called for each.
CLI::Option* addWord(CLI::App& app, const std::string& name, const std::string& label,
                     const std::string& help, const std::function<void(const std::string&)>& take);
/// An option that may be repeated, with one number each time for each word of its label.
CLI::Option* addNumbers(CLI::App& app, const std::string& name, const std::string& label,
                        const std::string& help, const std::function<void(const double*)>& take);

/// Gives an exit status if there is nothing more to do, once help or a complaint is printed.
std::optional<int> parseCommandLine(CLI::App& app, int count, char** words);

} // namespace thalweg
