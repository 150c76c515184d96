#include "node_data/sculpt_data.h"

#include "base/error.h"
#include "node_data/geometry_json.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

constexpr int tileSize = HeightLayer::tileSize;

} // namespace

Json SculptData::toJson() const {
    Json tiles = Json::array();
    for (const auto& [index, tile] : layer->tiles()) {
        Json rows = Json::array();
        for (const auto* row = tile->heights.begin(); row != tile->heights.end(); row += tileSize) {
            rows.push_back(std::vector(row, row + tileSize));
        }
        tiles.push_back({{"tile", {index.column, index.row}}, {"millimetres", std::move(rows)}});
    }
    return {{"spacing", layer->spacing()}, {"tiles", std::move(tiles)}};
}

std::shared_ptr<const NodeData> SculptData::fromJson(const Json& json) {
    HeightLayer layer(json.at("spacing").get<double>());
    if (layer.spacing() < 0.01 || layer.spacing() > 1e5) {
        throw Error("The sculpted ground has a spacing of {} m. Make it 0.01 to 100000.",
                    layer.spacing());
    }
    for (const Json& tile : listAt(json, "tiles")) {
        HeightLayer::Millimetres heights;
        for (int number = 0; number < std::ssize(heights); ++number) {
            heights[number] =
                wholeFromJson(tile.at("millimetres").at(number / tileSize).at(number % tileSize));
        }
        layer.setTile({wholeFromJson(tile.at("tile").at(1)), wholeFromJson(tile.at("tile").at(0))},
                      heights);
    }
    return std::make_shared<SculptData>(std::move(layer));
}

} // namespace thalweg
