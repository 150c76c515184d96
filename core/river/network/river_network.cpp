#include "network/river_network.h"

#include <fmt/core.h>

namespace thalweg {

RiverNetwork makeNetwork(std::vector<Reach> reaches, std::vector<WaterArea> areas,
                         std::vector<Structure> structures) {
    RiverNetwork network{.structures = std::move(structures)};
    for (Reach& reach : reaches) {
        network.reaches.push_back(std::make_shared<const Reach>(std::move(reach)));
    }
    for (WaterArea& area : areas) {
        network.areas.push_back(std::make_shared<const WaterArea>(std::move(area)));
    }
    return network;
}

std::optional<RiverNetwork> withoutHiddenParts(const RiverNetwork& network) {
    const auto isHidden = [](const auto& part) {
        return part->toggles.isHidden;
    };
    const auto isHiddenStructure = [](const Structure& each) {
        return each.toggles.isHidden;
    };
    if (std::ranges::none_of(network.reaches, isHidden) &&
        std::ranges::none_of(network.areas, isHidden) &&
        std::ranges::none_of(network.structures, isHiddenStructure)) {
        return std::nullopt;
    }
    RiverNetwork shown = network;
    for (auto& reach : shown.reaches) {
        if (isHidden(reach)) {
            const auto conduit = std::make_shared<Reach>(*reach);
            conduit->culvert = true;
            conduit->isAqueduct = false;
            reach = conduit;
        }
    }
    std::erase_if(shown.areas, isHidden);
    std::erase_if(shown.structures, isHiddenStructure);
    return shown;
}

Box boundsOf(const RiverNetwork& network) {
    Box box;
    for (const auto& reach : network.reaches) {
        box.add(boundsOf(reach->points));
    }
    for (const auto& area : network.areas) {
        box.add(boundsOf(area->polygon.front()));
    }
    return box;
}

const WaterArea* waterAreaAt(const RiverNetwork& network, Point point) {
    for (const auto& area : network.areas) {
        if (area->kind != AreaKind::Island && contains(area->polygon, point)) {
            return area.get();
        }
    }
    return nullptr;
}

std::string describe(const Reach& reach) {
    return reach.name.empty() ? fmt::format("reach {}", reach.id)
                              : fmt::format("reach {} ({})", reach.id, reach.name);
}

std::optional<StructureKind> structureKindNamed(std::string_view name) {
    const auto* found = std::ranges::find(structureKindNames, name);
    return found == structureKindNames.end()
               ? std::nullopt
               : std::optional(static_cast<StructureKind>(found - structureKindNames.begin()));
}

} // namespace thalweg
