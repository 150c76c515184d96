#include "values/values.h"

namespace thalweg {

void Rivers::addObstacles(const std::shared_ptr<const ObstacleSet>& more) {
    if (obstacles->all().empty()) {
        obstacles = more;
    } else if (!more->all().empty()) {
        Obstacles all = obstacles->all();
        all.insert(all.end(), more->all().begin(), more->all().end());
        obstacles = std::make_shared<ObstacleSet>(std::move(all));
    }
}

std::shared_ptr<const NodeValue>
Water::asPartOf(const std::shared_ptr<const NodeValue>& before) const {
    if (!excerpt) {
        return nullptr;
    }
    auto part = std::make_shared<Water>(*this);
    part->excerpt->whole = std::dynamic_pointer_cast<const Water>(before);
    return part;
}

std::vector<WaterCell> Water::cellsTouching(const Box& box) const {
    std::vector<WaterCell> found;
    for (const int index : whole().field.layout().cellBounds.touching(box)) {
        if (!excerpt || !std::ranges::binary_search(excerpt->removed, index)) {
            found.push_back(whole().cell(index));
        }
    }
    for (const int index : excerpt ? std::span(excerpt->added) : std::span<const int>()) {
        if (field.layout().cells[index].bounds.touches(box)) {
            found.push_back(cell(index));
        }
    }
    std::ranges::sort(found, {}, [](const WaterCell& each) { return each.cell().key; });
    return found;
}

int Water::twinOf(const WaterCell& other) const {
    const Key key = other.field->flowKey(other.index);
    for (const int index : field.layout().cellBounds.touching(other.cell().bounds)) {
        if (field.flowKey(index) == key) {
            return index;
        }
    }
    return -1;
}

std::shared_ptr<Terrain> Terrain::withGround(TerrainTiles tiles) const {
    auto other = std::make_shared<Terrain>(*this);
    other->ground = std::move(tiles);
    if (other->carving) {
        other->carving->isLast = false;
    }
    other->newBytes = 0;
    return other;
}

Raster Terrain::Erosion::map(const std::string& name, const Window& window) const {
    Raster metres = (name == "runoff" ? water : change).smoothHeights(window);
    const float sign = name == "erosion" ? -1 : 1;
    for (float& value : metres.values) {
        value = std::fmax(sign * value, 0.0F);
    }
    return metres;
}

Raster Terrain::Erosion::barenessIn(const Window& window) const {
    Raster fractions = change.heights(window);
    for (float& fraction : fractions.values) {
        fraction = static_cast<float>(
            smootherStep(std::fmax(-fraction, 0) / (0.7 * change.grid().pixelSize)));
    }
    return fractions;
}

} // namespace thalweg
