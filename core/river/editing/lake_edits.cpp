#include "base/error.h"
#include "base/height_at.h"
#include "base/text.h"
#include "editing/operations.h"
#include "editing/reach_surgery.h"
#include "editing/shores.h"
#include "editing/structures.h"

namespace thalweg {

void perform(RiverNetwork& network, const FloodArea& edit) {
    requireWithin("level", edit.level, lowestGroundMetres, highestGroundMetres);
    if (edit.rings.empty() ||
        std::ranges::any_of(edit.rings, [](const Ring& ring) { return ring.size() < 3; })) {
        throw Error("A flooded area needs rings of three points or more.");
    }
    WaterArea area{.id = unusedAreaId(network),
                   .polygon = edit.rings,
                   .kind = edit.isSea ? AreaKind::Sea : AreaKind::Lake,
                   .level = edit.level,
                   .followsGround = true,
                   .dam = edit.dam};
    const int old = edit.dam ? reservoirOf(network, *edit.dam) : lakeNear(network, edit.at, 0);
    if (old >= 0) {
        if (network.areas[old]->dam && !edit.dam) {
            throw Error("A dam holds the lake there. Change the dam's height instead.");
        }
        area.id = network.areas[old]->id;
        area.name = network.areas[old]->name;
        area.depth = network.areas[old]->depth;
        area.toggles = network.areas[old]->toggles;
        network.areas.erase(network.areas.begin() + old);
    }
    network.areas.push_back(std::make_shared<const WaterArea>(std::move(area)));
}

void perform(RiverNetwork& network, const DescribeLake& edit) {
    constexpr double shallowestMetres = 0.05;
    const int index = lakeNear(network, edit.at, anchorRangeMetres);
    if (index < 0) {
        throw Error("No lake or sea lies within {:g} m of there.", anchorRangeMetres);
    }
    WaterArea area = *network.areas[index];
    area.name = printable(edit.title.value_or(area.name));
    if (edit.level || edit.clearsLevel) {
        requireWithin("level", edit.level.value_or(0), lowestGroundMetres, highestGroundMetres);
        area.level = edit.level;
    }
    if (edit.depth == 0) {
        area.depth.reset();
    } else if (edit.depth) {
        requireWithin("depth", *edit.depth, shallowestMetres, greatestDepthMetres);
        area.depth = edit.depth;
    }
    if (edit.sea) {
        area.kind = *edit.sea ? AreaKind::Sea : AreaKind::Lake;
    }
    network.areas[index] = std::make_shared<const WaterArea>(std::move(area));
}

} // namespace thalweg
