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
        .help = "Combines two terrains, such as lidar laid over a coarse DEM. Where only one has a "
                "height, that height is used, except that adding never fills a hole.",
        .inputs = {{"terrain", Terrain::kind}, {"other", Terrain::kind, false}},
        .output = Terrain::kind,
        .parameters =
            {{.name = "mode",
              .defaultValue = "over",
              .help = "Where both terrains have a height, the second can replace the first (over) "
                      "or be added to it, or the lowest or highest of the two is used.",
              .choices = blendModeNames},
             {.name = "feather",
              .defaultValue = 0.0,
              .unit = "m",
              .least = 0.001,
              .greatest = 1e5,
              .help = "The second terrain fades in over this distance from its edges and holes. "
                      "Automatic is four pixels of the coarser terrain.",
              .zeroMeans = "automatic"},
             {"mask", Paths(), "", 0, 0,
              "The second terrain is used only where this raster is 1. A plain PNG is stretched "
              "across the first terrain, and white counts as 1."},
             extentParameter("Leave it empty to use all of the second terrain.")},
        .evaluate = evaluateBlend};
    return type;
}

} // namespace thalweg
