#pragma once

#include "banks/channel_design.h"
#include "document/document.h"

namespace thalweg {

struct ChannelData : NodeData {
    /// Throws if the dab is out of range, or if there are too many.
    void add(const ChannelDab& dab);

    Key key() const override { return hashOf(dabs); }
    Json toJson() const override;
    static std::shared_ptr<const NodeData> fromJson(const Json& json);

    std::vector<ChannelDab> dabs;
};

inline constexpr std::array dabKindNames{"pool",        "riffle", "bar",  "another",
                                         "naturalness", "type",   "bank", "rocks"};
inline constexpr std::array channelDabRadii{0.5, 2000.0};
inline constexpr std::array brushedRockRadii{0.15, 5.0};
inline constexpr int greatestChannelSeed = 10'000;

DabKind dabKindNamed(const std::string& name);
ChannelDab channelDabFromJson(const Json& json);

} // namespace thalweg
