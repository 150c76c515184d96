#include "node_data/channel_data.h"

#include "base/error.h"
#include "base/text.h"
#include "node_data/geometry_json.h"

namespace thalweg {
namespace {

constexpr std::size_t mostChannelDabs = 50'000;
/// A dab of rocks may be at most this many of them in radius.
constexpr double widestRockDabRadii = 200;

/// The least and the greatest amount of a kind of dab.
std::array<double, 2> amountsOf(DabKind kind) {
    switch (kind) {
    case DabKind::Another:
        return {0, greatestChannelSeed};
    case DabKind::Naturalness:
        return {0, greatestNaturalness};
    case DabKind::Type:
        return {0, channelTypeNames.size() - 1};
    case DabKind::Bank:
        return {0, bankTypeNames.size() - 1};
    case DabKind::Rocks:
        return brushedRockRadii;
    default:
        return {0.1, 1.5};
    }
}

Json valueOfDab(const ChannelDab& dab) {
    if (dab.kind == DabKind::Type) {
        return nameOf(static_cast<ChannelType>(dab.amount));
    }
    return dab.kind == DabKind::Bank ? Json(nameOf(static_cast<BankType>(dab.amount)))
                                     : Json(dab.amount);
}

} // namespace

void ChannelData::add(const ChannelDab& dab) {
    if (!isOnMap(dab.position) ||
        !(dab.radius >= channelDabRadii[0] && dab.radius <= channelDabRadii[1])) {
        throw Error("The channel brush needs a position on the map and a radius of {:g} to {:g} m.",
                    channelDabRadii[0], channelDabRadii[1]);
    }
    const bool isRocks = dab.kind == DabKind::Rocks;
    if (const auto [least, greatest] = amountsOf(dab.kind);
        !(dab.amount >= least && dab.amount <= greatest) && !(isRocks && dab.amount == 0)) {
        throw Error("The value for \"{}\" cannot be {:g}. Make it {:g} to {:g}.",
                    dabKindNames[static_cast<int>(dab.kind)], dab.amount, least, greatest);
    }
    if (isRocks && dab.amount > 0 && dab.radius > widestRockDabRadii * dab.amount) {
        throw Error("For rocks of {:g} m, the brush can have a radius of {:g} m at most.",
                    dab.amount, widestRockDabRadii * dab.amount);
    }
    if (dabs.size() == mostChannelDabs) {
        throw Error("A channel node holds at most {} brush dabs.", mostChannelDabs);
    }
    dabs.push_back(dab);
}

Json ChannelData::toJson() const {
    Json list = Json::array();
    for (const ChannelDab& dab : dabs) {
        list.push_back({{"mode", dabKindNames[static_cast<int>(dab.kind)]},
                        {"at", pointToJson(dab.position)},
                        {"radius", dab.radius},
                        {"value", valueOfDab(dab)}});
    }
    return {{"dabs", std::move(list)}};
}

std::shared_ptr<const NodeData> ChannelData::fromJson(const Json& json) {
    auto data = std::make_shared<ChannelData>();
    for (const Json& dab : listAt(json, "dabs")) {
        data->add(channelDabFromJson(dab));
    }
    return data;
}

DabKind dabKindNamed(const std::string& name) {
    const auto* const found = std::ranges::find(dabKindNames, name);
    if (found == dabKindNames.end()) {
        throw Error("The channel's brush has no mode \"{}\". Choose from {}, or erase.",
                    printable(name),
                    joined(std::vector<std::string>(dabKindNames.begin(), dabKindNames.end())));
    }
    return static_cast<DabKind>(found - dabKindNames.begin());
}

ChannelDab channelDabFromJson(const Json& json) {
    constexpr double usualRockMetres = 0.6;
    ChannelDab dab{pointFromJson(json.at("at")), json.at("radius"), 1,
                   dabKindNamed(json.at("mode"))};
    if (dab.kind == DabKind::Type) {
        dab.amount = static_cast<double>(channelTypeNamed(json.at("value").get<std::string>()));
    } else if (dab.kind == DabKind::Bank) {
        dab.amount = static_cast<double>(bankTypeNamed(json.at("value").get<std::string>()));
    } else {
        dab.amount = json.value("value", dab.kind == DabKind::Rocks ? usualRockMetres : 1);
    }
    return dab;
}

} // namespace thalweg
