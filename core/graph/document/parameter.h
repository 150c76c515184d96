#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

namespace thalweg {

using Numbers = std::vector<double>;
using Paths = std::vector<std::filesystem::path>;
using ParameterValue = std::variant<double, std::string, Numbers, Paths>;

/// A setting of a node type. Its type is that of its default.
struct Parameter {
    std::string name;
    ParameterValue defaultValue;
    std::string unit;
    double least = 0; ///< For a number.
    double greatest = 0;
    std::string help;
    bool isWhole = false;
    /// What 0 stands for, such as "automatic". If set, 0 is allowed beside the range.
    std::string zeroMeans;
    std::vector<std::string> choices; ///< For text; empty allows any.
    std::size_t count = 0;            ///< Of a list of numbers that is not empty; 0 allows any.

    bool takesSeveral = false; ///< Of its choices, with commas between.
    bool isColour = false;     ///< Its three numbers are linear red, green and blue.
    std::string label; ///< What the editor calls it, where its name would not be understood.

    /// Throws a `UsageError` that says what is allowed.
    void check(const ParameterValue& value) const;

    /// From text as a user types it; lists are separated by commas.
    ParameterValue parse(const std::string& text) const;

    /// The values that it takes, in words.
    std::string allowed() const;
};

/// As `Parameter::parse` reads it.
std::string toText(const ParameterValue& value);

} // namespace thalweg
