#include "network/channel_style.h"

#include "base/error.h"
#include "base/text.h"

#include <algorithm>
#include <span>

namespace thalweg {
namespace {

std::ptrdiff_t numberAmong(std::span<const char* const> names, std::string_view name,
                           const char* what) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw Error("\"{}\" is not a type of {}. Choose from {}.", printable(name), what,
                    joined(std::vector<std::string>(names.begin(), names.end())));
    }
    return found - names.begin();
}

} // namespace

ChannelType channelTypeNamed(std::string_view name) {
    return static_cast<ChannelType>(numberAmong(channelTypeNames, name, "channel"));
}

BankType bankTypeNamed(std::string_view name) {
    return static_cast<BankType>(numberAmong(bankTypeNames, name, "bank"));
}

} // namespace thalweg
