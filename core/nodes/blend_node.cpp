#include "nodes/node_types.h"
#include "setups/ground_grid.h"
#include "values/values.h"

namespace thalweg {
namespace {

const std::vector<std::string> blendModeNames{"over", "add", "lowest", "highest"};

std::shared_ptr<const NodeValue> evaluateBlend(const NodeContext& context) {
    constexpr double featherPixels = 4;
    const auto base = context.input<Terrain>("terrain");
    const auto other = context.input<Terrain>("other");
    if (!other) {
        return base->withGround(base->ground);
    }
    const double coarser = std::max(base->ground.grid().pixelSize, other->ground.grid().pixelSize);
    BlendSettings settings{
        static_cast<BlendMode>(std::ranges::find(blendModeNames, context.text("mode")) -
                               blendModeNames.begin()),
        numberOr(context.node, "feather", featherPixels * coarser),
        extentOf(context.node).value_or(everywhere), maskOf(context, base->ground.bounds())};
    if (settings.mode == BlendMode::Add) {
        settings.extent = settings.extent.intersection(base->ground.bounds());
        settings.needsBase = true;
    }
    auto terrain = base->withGround(
        blended(base->ground, other->ground, std::move(settings), context.caches.tiles));
    std::ranges::copy(other->problems, std::back_inserter(terrain->problems));
    if (!base->ground.bounds().touches(other->ground.bounds())) {
        terrain->problems.push_back(
            {"doubtful-terrain",
             "The two terrains of node " + context.node.id + " do not overlap. Check their places.",
             other->ground.bounds().centre()});
    }
    return terrain;
}

} // namespace

const NodeType& blendNode() {
    static const NodeType type{
        .name = "blend",
        .title = "Blend terrains",
        .help = "Makes one terrain of two, as when lidar is laid on a coarse DEM. Where only one "
                "has a height, that is the result, but nothing is added to a hole.",
        .inputs = {{"terrain", Terrain::kind}, {"other", Terrain::kind, false}},
        .output = Terrain::kind,
        .parameters = {{.name = "mode",
                        .defaultValue = "over",
                        .help = "What the other terrain does where both have a height.",
                        .choices = blendModeNames},
                       {.name = "feather",
                        .defaultValue = 0.0,
                        .unit = "m",
                        .least = 0.001,
                        .greatest = 1e5,
                        .help = "How far from its edges and holes the other terrain fades in. "
                                "Automatic is four of the coarser terrain's pixels.",
                        .zeroMeans = "automatic"},
                       {"mask", Paths(), "", 0, 0,
                        "A raster that lets the other terrain count where it is 1, or a PNG as "
                        "wide as the first terrain that does where it is white."},
                       extentParameter("Nothing means all of the other terrain.")},
        .evaluate = evaluateBlend};
    return type;
}

} // namespace thalweg
