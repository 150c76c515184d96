#include "sources/command_line.h"

#include "base/error.h"
#include "base/text.h"
#include "sources/sources.h"

namespace thalweg {
namespace {

std::vector<double> numbersOf(const CLI::Option& option, const Words& words) {
    std::vector<double> numbers;
    for (const std::string& word : words) {
        const auto number = toNumber(word);
        if (!number) {
            throw UsageError("{} takes numbers, not \"{}\".", option.get_name(), printable(word));
        }
        numbers.push_back(*number);
    }
    return numbers;
}

/// Windows reads `"C:\Rivers\"` as a text with a quote in it, which runs on to the end of the line.
void refuseEscapedQuotes(const Words& words) {
    constexpr bool isWindows = std::filesystem::path::preferred_separator == '\\';
    for (const std::string& word : words) {
        if (isWindows && std::ranges::count(word, '"') == 1) {
            throw UsageError("{}: a path in quotes cannot end in a backslash. Leave that out.",
                             printable(word));
        }
    }
}

} // namespace

CLI::Option* addWord(CLI::App& app, const std::string& name, const std::string& label,
                     const std::string& help, const std::function<void(const std::string&)>& take) {
    const auto takeAll = [take](const Words& words) {
        std::ranges::for_each(words, take);
    };
    return app.add_option_function<Words>(name, takeAll, help)
        ->allow_extra_args(false)
        ->option_text(label);
}

CLI::Option* addNumbers(CLI::App& app, const std::string& name, const std::string& label,
                        const std::string& help, const std::function<void(const double*)>& take) {
    const std::size_t count = std::ranges::count(label, ' ') + 1;
    const auto takeAll = [&app, name, label, count, take](const Words& words) {
        const std::vector<double> numbers = numbersOf(*app.get_option(name), words);
        if (numbers.size() % count != 0) {
            throw UsageError("{} takes {}.", name, label);
        }
        for (std::size_t first = 0; first < numbers.size(); first += count) {
            take(&numbers[first]);
        }
    };
    return app.add_option_function<Words>(name, takeAll, help)
        ->type_size(static_cast<int>(count))
        ->allow_extra_args(false)
        ->option_text(label);
}

std::optional<int> parseCommandLine(CLI::App& app, int count, char** words) {
    refuseEscapedQuotes(Words(words, words + count));
    try {
        app.parse(count, words);
    } catch (const CLI::ParseError& error) {
        // A Windows console shows UTF-8 rightly only if fmt prints it.
        std::ostringstream text;
        const bool isDone = app.exit(error, text, text) == 0;
        fmt::print(isDone ? stdout : stderr, "{}", text.str());
        return isDone ? exitDone : exitUsage;
    }
    return std::nullopt;
}

} // namespace thalweg
