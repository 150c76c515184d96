#include "node_data/foam_data.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

/// Adds touches of the brush, as later than any that the foam has.
std::shared_ptr<const Foam> painted(Foam foam, std::span<const FoamDab> dabs) {
    for (FoamDab dab : dabs) {
        dab.order = std::ssize(foam.dabs) + 1;
        foam.dabs.push_back(dab);
    }
    std::vector<Box> boxes(foam.dabs.size());
    std::ranges::transform(foam.dabs, boxes.begin(), &FoamDab::bounds);
    foam.dabBounds = BoxIndex(boxes);
    return std::make_shared<Foam>(std::move(foam));
}

std::vector<FoamDab> erasersAmong(std::vector<FoamDab> dabs) {
    std::erase_if(dabs, [](const FoamDab& dab) { return dab.strength >= 0; });
    return dabs;
}

// What is erased in one node is erased from the foam of them all.
std::shared_ptr<const NodeValue> evaluateFoam(const NodeContext& context) {
    const auto water = context.input<Water>("water")->derived();
    const std::vector<FoamDab>& dabs = context.data<FoamData>().dabs;
    const Foam own{{context.number("lifetime"), context.number("crests"), context.number("rocks"),
                    context.number("drops"), context.number("confluences"),
                    context.number("eddies")}};
    std::vector<FoamDab> strokes =
        water->foams.empty() ? std::vector<FoamDab>() : erasersAmong(water->foams.back()->dabs);
    strokes.insert(strokes.end(), dabs.begin(), dabs.end());
    for (auto& earlier : water->foams) {
        earlier = painted(*earlier, erasersAmong(dabs));
    }
    water->foams.push_back(painted(own, strokes));
    water->newBytes += 2 * bytesOf(dabs);
    return water;
}

} // namespace

const NodeType& foamNode() {
    constexpr FoamSettings usual;
    static const NodeType type{
        .name = "foam",
        .title = "Foam",
        .help = "Makes foam in rough water and where you paint it. The foam fades as it drifts "
                "downstream. Where several nodes make foam, the thickest shows.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters =
            {
                {"lifetime", usual.lifetime, "s", 0.2, 30,
                 "Foam fades to a third in this time, so a longer life leaves longer trails. It "
                 "drifts at most 12 m for each second of life."},
                {.name = "crests",
                 .defaultValue = usual.crests,
                 .least = 0,
                 .greatest = 10,
                 .help = "This multiplies the foam that forms on standing waves.",
                 .label = "On wave crests"},
                {.name = "rocks",
                 .defaultValue = usual.rocks,
                 .least = 0,
                 .greatest = 10,
                 .help = "This multiplies the foam that forms around rocks and other obstacles.",
                 .label = "Around rocks"},
                {.name = "drops",
                 .defaultValue = usual.drops,
                 .least = 0,
                 .greatest = 10,
                 .help = "This multiplies the foam that forms where the water falls more steeply "
                         "than 1 in 40.",
                 .label = "On steep water"},
                {.name = "confluences",
                 .defaultValue = usual.confluences,
                 .least = 0,
                 .greatest = 10,
                 .help = "This multiplies the foam that forms where two rivers meet.",
                 .label = "At confluences"},
                {.name = "eddies",
                 .defaultValue = usual.eddies,
                 .least = 0,
                 .greatest = 10,
                 .help = "This multiplies the foam that simulated eddies carry.",
                 .label = "In eddies"},
            },
        .evaluate = evaluateFoam,
        .readData = FoamData::fromJson};
    return type;
}

} // namespace thalweg
