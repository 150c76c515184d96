#include "base/error.h"
#include "base/gravity.h"
#include "base/text.h"
#include "node_data/brush_data.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

/// Brushed water has this many times the particles that any water may have.
constexpr double brushedPerUsual = 12;

const std::map<std::string, ParticleSettings> particleKinds{{"spray",
                                                             {.style = {ParticleShape::Drops,
                                                                        {standardGravity, 0.8},
                                                                        0.9,
                                                                        1.3,
                                                                        {0.25, 0.55, 0.8},
                                                                        {{0.9, 0.94, 0.96, 0},
                                                                         {0.9, 0.94, 0.96, 0.9},
                                                                         {0.9, 0.94, 0.96, 0.7},
                                                                         {0.9, 0.94, 0.96, 0.5},
                                                                         {0.9, 0.94, 0.96, 0}}},
                                                              .atFalls = 45,
                                                              .atRocks = 30,
                                                              .onWater = 0.5,
                                                              .bounce = 0.4}},
                                                            {"mist",
                                                             {.style = {ParticleShape::Puff,
                                                                        {-0.25, 1.1},
                                                                        3.5,
                                                                        1.6,
                                                                        {0.8, 2.4, 3.6},
                                                                        {{0.9, 0.94, 0.96, 0},
                                                                         {0.9, 0.94, 0.96, 0.16},
                                                                         {0.88, 0.92, 0.96, 0.07},
                                                                         {0.85, 0.9, 0.96, 0.025},
                                                                         {0.85, 0.9, 0.96, 0}}},
                                                              .atFalls = 1.1,
                                                              .atRocks = 0.25,
                                                              .onWater = 0.01,
                                                              .bounce = 0.2}},
                                                            {"leaves",
                                                             {.style = {ParticleShape::Leaf,
                                                                        {0, 3, {}, true},
                                                                        14,
                                                                        0,
                                                                        {0.16},
                                                                        {{0.5, 0.22, 0.03, 0},
                                                                         {0.5, 0.22, 0.03, 1},
                                                                         {0.5, 0.22, 0.03, 1},
                                                                         {0.48, 0.2, 0.03, 1},
                                                                         {0.45, 0.19, 0.03, 1},
                                                                         {0.42, 0.17, 0.03, 1},
                                                                         {0.4, 0.16, 0.03, 1},
                                                                         {0.4, 0.16, 0.03, 0}}},
                                                              .atFalls = 0.05,
                                                              .atRocks = 0.2,
                                                              .onWater = 0.015}}};

void restyle(const NodeContext& context, ParticleStyle& style) {
    style.lifetime = numberOr(context.node, "lifetime", style.lifetime);
    style.forces.gravity *= context.number("gravity");
    style.forces.drag *= context.number("drag");
    style.scatter *= context.number("scatter");
    if (const auto& wind = context.node.get<Numbers>("wind"); !wind.empty()) {
        style.forces.wind = {wind[0], wind[1]};
    }
    if (const auto& sizes = context.node.get<Numbers>("sizes"); !sizes.empty()) {
        style.sizes = sizes;
    }
    const auto& colours = context.node.get<Numbers>("colours");
    if (colours.size() % 4 != 0) {
        throw UsageError("{}.colours takes red, green, blue and opacity for each step, such as "
                         "1,1,1,0.5,1,1,1,0.",
                         context.node.id);
    }
    style.colours.resize(colours.empty() ? style.colours.size() : 0);
    for (std::size_t first = 0; first < colours.size(); first += 4) {
        style.colours.push_back(
            {colours[first], colours[first + 1], colours[first + 2], colours[first + 3]});
    }
}

std::shared_ptr<const NodeValue> evaluateParticles(const NodeContext& context) {
    ParticleSettings settings = particleKinds.at(context.text("kind"));
    settings.name = context.node.id;
    settings.paint = paintOf(context.node);
    settings.extent = paintedExtentOf(context.node, *settings.paint);
    const double usualLifetime = settings.style.lifetime;
    restyle(context, settings.style);
    std::string chosen = context.text("at");
    if (std::ranges::count(splitAtCommas(chosen), "usual") > 0) {
        chosen += settings.style.forces.floats ? ",water" : ",falls,rapids,rocks";
    }
    const std::vector<std::string> places = splitAtCommas(chosen);
    const auto amountAt = [&](const char* place) {
        return std::ranges::count(places, place) > 0
                   ? context.number("amount") * usualLifetime / settings.style.lifetime
                   : 0;
    };
    // Water that slides down a slope throws up less than water that falls the same height.
    settings.inRapids = 0.4 * settings.atFalls * amountAt("rapids");
    settings.atFalls *= amountAt("falls");
    settings.atRocks *= amountAt("rocks");
    settings.whereBrushed = brushedPerUsual * settings.onWater * context.number("amount") *
                            usualLifetime / settings.style.lifetime;
    settings.onWater *= amountAt("water");

    const auto water = context.input<Water>("water")->derived();
    water->scatter.particles.push_back(std::move(settings));
    return water;
}

} // namespace

const NodeType& particlesNode() {
    static const NodeType type{
        .name = "particles",
        .title = "Spray and leaves",
        .leading = {"kind", "at", "amount"},
        .help = "Adds particles of spray, mist or drifting leaves; use one node for each kind. "
                "Settings left empty or at 1 take the usual values for that kind.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters =
            {{.name = "kind",
              .defaultValue = "spray",
              .help = "The kind sets how the particles look, and the usual values of the other "
                      "settings.",
              .choices = {"spray", "mist", "leaves"}},
             {.name = "at",
              .defaultValue = "usual",
              .help =
                  "Particles appear at these places. With \"usual\", spray and mist come from "
                  "simulated waterfalls, steep rapids and rocks, and leaves float on the water.",
              .choices = {"usual", "falls", "rapids", "rocks", "water"},
              .takesSeveral = true,
              .label = "Emit from"},
             {"amount", 1.0, "", 0, 20,
              "This multiplies the number of particles that are visible at once."},
             {.name = "lifetime",
              .defaultValue = 0.0,
              .unit = "s",
              .least = 0.1,
              .greatest = 30,
              .help = "A particle lasts this long on average.",
              .zeroMeans = "automatic"},
             {.name = "sizes",
              .defaultValue = Numbers(),
              .unit = "m",
              .least = 0,
              .greatest = 50,
              .help = "A particle passes through these sizes, evenly spaced over its life.",
              .label = "Size over life"},
             {.name = "colours",
              .defaultValue = Numbers(),
              .least = 0,
              .greatest = 1,
              .help = "A particle passes through these colours, evenly spaced over its life. Give "
                      "four numbers for each: linear red, green, blue and opacity.",
              .label = "Colour over life"},
             {.name = "scatter",
              .defaultValue = 1.0,
              .least = 0,
              .greatest = 10,
              .help = "This multiplies the random speed that each particle starts with.",
              .label = "Random speed"},
             {"gravity", 1.0, "", -10, 10, "This multiplies how fast spray falls and mist rises."},
             {"drag", 1.0, "", 0, 20,
              "Higher values make particles follow the wind or the current sooner."},
             {.name = "wind",
              .defaultValue = Numbers(),
              .unit = "m/s",
              .least = -30,
              .greatest = 30,
              .help = "Give the wind as two speeds: towards the east, then towards the north.",
              .count = 2},
             whereParameter(),
             extentParameter("Leave it empty to cover all the water.")},
        .evaluate = evaluateParticles,
        .readData = BrushData::fromJson};
    return type;
}

} // namespace thalweg
