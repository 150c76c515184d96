#include "node_data/geometry_json.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

class Plain : public RasterSource {
public:
    explicit Plain(double height) : height_(static_cast<float>(height)) {}

    Key key() const override { return hashOf("plain", height_); }
    Box bounds() const override { return boxAround({}, farthestCoordinateMetres); }
    PixelGrid grid() const override { return {.pixelSize = 4}; }
    Raster read(const Window& window) const override {
        return {window.columns, window.rows, height_};
    }

private:
    float height_;
};

std::shared_ptr<const NodeValue> evaluatePlain(const NodeContext& context) {
    return std::make_shared<Terrain>(
        TerrainTiles(std::make_shared<Plain>(context.number("height")), context.caches.tiles));
}

} // namespace

const NodeType& plainNode() {
    static const NodeType type{
        .name = "plain",
        .title = "Flat ground",
        .help = "Provides endless flat ground, for a project that has no terrain file.",
        .output = Terrain::kind,
        .parameters = {{"height", 0.0, "m", lowestGroundMetres, highestGroundMetres,
                        "The ground lies at this height."}},
        .evaluate = evaluatePlain};
    return type;
}

} // namespace thalweg
