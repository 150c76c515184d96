#include "base/error.h"
#include "fields/surface_tiles.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

class CarvedGround : public DerivedGround {
public:
    CarvedGround(Terrain::Carving carving, Key waterKey, Caches& caches)
        : carving_(std::move(carving)), waterKey_(waterKey), caches_(caches) {}

    Key key() const override {
        return hashOf("carved", carving_.before.key(), carving_.profile.key(), waterKey_);
    }
    Box bounds() const override { return carving_.before.bounds(); }

    /// A channel is finer than most DEMs, and what is made from this ground must still show it.
    PixelGrid grid() const override {
        constexpr double fineMetres = 2;
        constexpr int mostHalvings = 3;
        const PixelGrid own = carving_.before.grid();
        return {own.origin,
                std::ldexp(own.pixelSize,
                           -std::clamp(std::ilogb(own.pixelSize / fineMetres), 0, mostHalvings))};
    }

    Raster heights(const PixelGrid& grid, const PixelRect& rect, Sampling sampling,
                   const std::stop_token& stop) const override {
        const SurfaceTiles channel(channelWater().cells(), grid, caches_, sampling);
        Raster ground = channel.carvedGround(carving_.before, carving_.profile, rect, stop);
        if (carving_.water->fullChannel) {
            // The viewport draws no bed under water, but must show what low water bares.
            sampling == Sampling::Display
                ? channel.seat(rect, ground, stop)
                : SurfaceTiles(carving_.water->cells(), grid, caches_, sampling)
                      .seat(rect, ground, stop);
        }
        return ground;
    }

    Key keyWithin(const Box& box, Sampling sampling, double pixelSize) const override {
        const auto keyOf = [&](const Water& water) {
            return SurfaceTiles(water.cells(), {{}, pixelSize}, caches_, sampling)
                .keyWithin(box.grown(carving_.profile.range()));
        };
        return hashOf(carving_.before.keyWithin(box, sampling, pixelSize), carving_.profile.key(),
                      keyOf(channelWater()) +
                          (carving_.water->fullChannel ? keyOf(*carving_.water) : 0));
    }

private:
    const Water& channelWater() const {
        return carving_.water->fullChannel ? *carving_.water->fullChannel : *carving_.water;
    }
    Terrain::Carving carving_;
    Key waterKey_;
    Caches& caches_;
};

Polyline profileOf(const Node& node) {
    const auto& numbers = node.get<Numbers>("profile");
    Polyline points;
    bool rises = !numbers.empty() && numbers.size() % 2 == 0;
    for (std::size_t index = 0; rises && index < numbers.size(); index += 2) {
        const Point before = points.empty() ? Point() : points.back();
        points.push_back({numbers[index], numbers[index + 1]});
        rises = points.back().x > before.x && points.back().y >= before.y;
    }
    if (!rises) {
        throw UsageError("{}.profile takes pairs of a distance and a height, both rising from "
                         "above 0, such as 2,0.5,15,6.",
                         node.id);
    }
    return points;
}

std::shared_ptr<const NodeValue> evaluateCarve(const NodeContext& context) {
    const auto water = context.input<Water>("water");
    if (!water->levels) {
        throw Error("Node {} needs water that has a level. Wire a level node before it.",
                    context.node.id);
    }
    const auto input = context.input<Terrain>("terrain");
    const Terrain::Carving carving{
        water,
        {profileOf(context.node), context.number("levee_height"), context.number("levee_width")},
        input->ground};
    auto terrain = input->withGround(
        {std::make_shared<CarvedGround>(carving, context.inputs.at("water").key, context.caches),
         context.caches.tiles});
    terrain->carving = carving;
    return terrain;
}

} // namespace

const NodeType& carveNode() {
    static const NodeType type{
        .name = "carve",
        .title = "Carved bed",
        .help = "Cuts the river into the terrain and shapes the banks above the water. The shape "
                "of the bed under water is set in the Current node.",
        .inputs = {{"terrain", Terrain::kind}, {"water", Water::kind}},
        .output = Terrain::kind,
        .parameters =
            {
                {.name = "profile",
                 .defaultValue = Numbers{1.5, 0.5, 5, 1.5, 20, 9},
                 .unit = "m",
                 .least = 0,
                 .greatest = 2000,
                 .help = "Each pair of numbers is a distance from the water and a height above it. "
                         "Ground above this line is cut down to it, out to the last distance.",
                 .label = "Bank profile"},
                {"levee_height", 0.3, "m", 0, 100,
                 "Low ground beside the river is built up to this height above the water."},
                {"levee_width", 2.0, "m", 0, 1000,
                 "The levee keeps its full height for this distance from the water."},
            },
        .evaluate = evaluateCarve};
    return type;
}

} // namespace thalweg
