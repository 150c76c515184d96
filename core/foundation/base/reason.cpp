#include "base/reason.h"

#include "base/error.h"
#include "base/text.h"

namespace thalweg {

std::string reasonOf(const std::exception& error) {
    constexpr std::size_t longest = 200;
    if (dynamic_cast<const Error*>(&error) != nullptr) {
        return error.what();
    }
    if (const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&error)) {
        return fmt::format("{}: {}.", printable(toText(file->path1())), file->code().message());
    }
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
        dynamic_cast<const std::length_error*>(&error) != nullptr) {
        return "There is not enough memory.";
    }
    std::string_view reason = error.what();
    if (reason.starts_with("[json.exception")) {
        reason.remove_prefix(reason.find(' ') + 1);
    }
    return printable(reason.substr(0, longest));
}

} // namespace thalweg
