#include "document/parameter.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/srgb.h"
#include "base/text.h"

#include <fmt/format.h>

#include "base/number_words.h"

#include <algorithm>
#include <cmath>
#include <regex>

namespace thalweg {
namespace {

bool isAllowed(const Parameter& parameter, const ParameterValue& value) {
    if (value.index() != parameter.defaultValue.index()) {
        return false;
    }
    if (const auto* number = std::get_if<double>(&value)) {
        const bool inRange = *number >= parameter.least && *number <= parameter.greatest;
        return (inRange && (!parameter.isWhole || *number == std::round(*number))) ||
               (*number == 0 && !parameter.zeroMeans.empty());
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        const auto isChoice = [&](const std::string& item) {
            return parameter.choices.empty() || std::ranges::count(parameter.choices, item) > 0;
        };
        return parameter.takesSeveral ? std::ranges::all_of(splitAtCommas(*text), isChoice)
                                      : isChoice(*text);
    }
    if (const auto* numbers = std::get_if<Numbers>(&value)) {
        return (numbers->empty() || parameter.count == 0 || numbers->size() == parameter.count) &&
               std::ranges::all_of(*numbers, [&](double each) {
                   return each >= parameter.least && each <= parameter.greatest;
               });
    }
    return true;
}

} // namespace

void Parameter::check(const ParameterValue& value) const {
    if (!isAllowed(*this, value)) {
        throw UsageError("{} cannot be \"{}\". It takes {}.", name, printable(toText(value)),
                         allowed());
    }
}

ParameterValue Parameter::parse(const std::string& text) const {
    ParameterValue value = text;
    if (const auto number = toNumber(trimmed(text));
        number && std::holds_alternative<double>(defaultValue)) {
        value = *number;
    } else if (isColour && std::regex_match(text, std::regex("#[0-9a-fA-F]{6}"))) {
        const auto channel = [&](int index) {
            return fromSrgb(std::stoi(text.substr(1 + 2 * index, 2), nullptr, 16) / 255.0);
        };
        value = Numbers{channel(0), channel(1), channel(2)};
    } else if (std::holds_alternative<Numbers>(defaultValue)) {
        Numbers numbers;
        for (const std::string& item : splitAtCommas(text)) {
            numbers.push_back(toNumber(item).value_or(std::nan("")));
        }
        value = numbers;
    } else if (std::holds_alternative<Paths>(defaultValue)) {
        Paths paths;
        for (const std::string& item : splitAtCommas(text)) {
            paths.push_back(absolutePath(toPath(item)));
        }
        value = paths;
    }
    check(value);
    return value;
}

std::string Parameter::allowed() const {
    if (std::holds_alternative<double>(defaultValue)) {
        return fmt::format("{}{} to {}{}{}", isWhole ? "a whole number from " : "", inWords(least),
                           inWords(greatest), unit.empty() ? "" : " " + unit,
                           zeroMeans.empty() ? "" : ", or 0 for " + zeroMeans);
    }
    if (isColour) {
        return "#RRGGBB, or linear red, green and blue from 0 to 1 with commas between, or nothing";
    }
    if (std::holds_alternative<Numbers>(defaultValue)) {
        return count > 0 ? fmt::format("{} numbers with commas between, or nothing", count)
                         : fmt::format("numbers from {:g} to {:g} {}, with commas between", least,
                                       greatest, unit);
    }
    if (std::holds_alternative<Paths>(defaultValue)) {
        return "paths with commas between";
    }
    return choices.empty() ? "text" : (takesSeveral ? "any of " : "one of ") + joined(choices);
}

std::string toText(const ParameterValue& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        return fmt::format("{}", *number);
    }
    if (const auto* numbers = std::get_if<Numbers>(&value)) {
        return fmt::format("{}", fmt::join(*numbers, ","));
    }
    if (const auto* paths = std::get_if<Paths>(&value)) {
        std::vector<std::string> texts(paths->size());
        std::ranges::transform(*paths, texts.begin(),
                               [](const auto& path) { return toText(path); });
        return joined(texts, ",");
    }
    return std::get<std::string>(value);
}

} // namespace thalweg
