#include "base/error.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "setups/look_setup.h"
#include "setups/ripples_setup.h"

namespace thalweg {
namespace {

void addLookRipples(const NodeContext& context, const std::optional<std::set<int>>& reaches,
                    Water& water) {
    const auto& files = context.node.get<Paths>("ripple_texture");
    if (files.empty()) {
        return;
    }
    const Ripples& first = water.ripples.front();
    Ripples ripples = ripplesOf({.id = context.node.id,
                                 .type = &ripplesNode(),
                                 .parameters = {{"source", "normals"},
                                                {"file", files},
                                                {"size", first.size},
                                                {"strength", first.strength}}},
                                context.caches.shapes);
    ripples.texture();
    ripples.reaches = reaches;
    if (!reaches) {
        water.ripples.front() = std::move(ripples);
    } else if (water.ripples.size() < Ripples::mostTogether) {
        water.ripples.push_back(std::move(ripples));
    } else {
        throw Error("The ripple_texture of node {} is one too many: the water has at most {} kinds "
                    "of ripples.",
                    context.node.id, Ripples::mostTogether);
    }
}

std::shared_ptr<const NodeValue> evaluateLook(const NodeContext& context) {
    const Node& node = context.node;
    const auto water = context.input<Water>("water")->derived();
    const Hydraulics& hydraulics = *water->whole().hydraulics;
    const auto reaches = reachIdsOf(node, hydraulics.network, water->problems);
    RiverLook look = *water->look;
    look.isStandIn = false;
    restyleScene(node, look);
    for (const GroundLayer layer : shadedLayers) {
        if (const auto picture =
                pictureOf(node, textureParameterOf(layer), context.caches.shapes)) {
            look.ownTextures[layer] = picture;
        }
    }
    WaterLook own = restyledWater(node, look.waters.front());
    if (const auto picture = pictureOf(node, "bed_texture", context.caches.shapes)) {
        own.bed = picture;
    }
    if (!reaches) {
        look.waters.front() = own;
    } else if (look.waters.size() == RiverLook::mostWaters) {
        throw Error("Node {} is one too many: at most {} looks can have reaches of their own. Add "
                    "its reaches to another look node.",
                    node.id, RiverLook::mostWaters - 1);
    } else {
        look.waters.push_back(own);
        water->lookReaches.push_back(*reaches);
        water->mixture = water->excerpt ? context.outputBefore<Water>().mixture
                                        : std::make_shared<Mixture>(hydraulics, water->lookReaches);
        water->newBytes += water->mixture->bytes();
    }
    water->look = std::make_shared<RiverLook>(std::move(look));
    addLookRipples(context, reaches, *water);
    return water;
}

std::map<std::string, ParameterValue> automaticLookValues(const Document& document,
                                                          const Node& node) {
    RiverLook look;
    std::vector<const Node*> nodes = document.upstreamOf(node);
    std::ranges::reverse(nodes);
    for (const Node* each : nodes) {
        if (each->type == node.type && (each == &node || !each->isBypassed)) {
            restyleScene(*each, look);
            if (each == &node || each->get<std::string>("reaches").empty()) {
                look.waters.front() = restyledWater(*each, look.waters.front());
            }
        }
    }
    const auto numbersOf = [](const Colour& colour) {
        return Numbers(colour.begin(), colour.end());
    };
    const Daylight& light = look.daylight;
    return {{"colour", numbersOf(look.waters.front().colour)},
            {"clarity", look.waters.front().clarity},
            {"foam_colour", numbersOf(look.foamColour)},
            {"sun_heading", light.sunHeading},
            {"sun_elevation", light.sunElevation},
            {"sun_colour", numbersOf(light.sun)},
            {"sky_colour", numbersOf(light.sky)},
            {"horizon_colour", numbersOf(light.horizon)},
            {"visibility", light.visibility}};
}

Parameter automaticParameter(Parameter parameter) {
    parameter.zeroMeans = "automatic";
    return parameter;
}

std::vector<Parameter> lookParameters() {
    std::vector<std::string> presets{"automatic"};
    for (const auto& [name, preset] : waterPresets()) {
        presets.push_back(name);
    }
    std::vector<Parameter> parameters{
        {.name = "preset",
         .defaultValue = "automatic",
         .help = "The preset sets the water's colour, clarity, foam and ripples. Automatic keeps "
                 "those of an earlier node, or else gives clear water.",
         .choices = presets},
        colourParameter("colour",
                        "Deep water has this colour, and the shallows are tinted with it."),
        automaticParameter({"clarity", 0.0, "m", 0.02, 50, "You can see this far into the water."}),
        {"foam", 1.0, "", 0, 3, "This multiplies the amount of foam that shows."},
        {"ripples", 1.0, "", 0, 3, "This multiplies the steepness of the ripples."},
        reachesParameter("get this look, which mixes into the water downstream"),
        colourParameter("foam_colour", "Thick foam has this colour."),
        {"caustics", 1.0, "", 0, 3,
         "This multiplies the brightness of the moving light patterns on the bed."},
        automaticParameter({"sun_heading", 0.0, "°", 1, 360,
                            "The sun stands in this direction, measured clockwise from north."}),
        automaticParameter(
            {"sun_elevation", 0.0, "°", 1, 90, "The sun stands this far above the horizon."}),
        {"sun_strength", 1.0, "", 0, 3, "This multiplies the brightness of the sunlight."},
        colourParameter("sun_colour", "Sunlight has this colour."),
        colourParameter("sky_colour", "The sky overhead has this colour."),
        colourParameter("horizon_colour",
                        "The haze and the sky near the horizon have this colour."),
        {"clouds", 1.0, "", 0, 2.5, "This multiplies how much of the sky is covered by cloud."},
        automaticParameter({"visibility", 0.0, "m", 50, 100'000,
                            "Haze hides two thirds of what lies at this distance."}),
        {.name = "woods",
         .defaultValue = 1.0,
         .least = 0,
         .greatest = 2,
         .help = "This multiplies the number of trees, shrubs and tussocks. At 0 there are none.",
         .label = "Trees and shrubs"},
        {"ripple_texture", Paths(), "", 0, 0,
         "This tiling normal map replaces the built-in ripples. Its green channel must point up."},
        {"bed_texture", Paths(), "", 0, 0,
         "This tiling image covers the whole bed under this water."}};
    for (const GroundLayer layer : shadedLayers) {
        parameters.push_back({textureParameterOf(layer), Paths(), "", 0, 0,
                              fmt::format("This tiling image replaces the built-in texture for "
                                          "this kind of ground. One repeat covers {:g} m.",
                                          groundLayerMetres.at(static_cast<int>(layer)))});
    }
    parameters.push_back({"texture_scale", 1.0, "", 0.1, 10,
                          "This multiplies the size of all the ground textures."});
    return parameters;
}

} // namespace

const NodeType& lookNode() {
    static const NodeType type{
        .name = "look",
        .title = "Colour and light",
        .leading = {"preset", "colour", "clarity", "foam", "sun_heading", "sun_elevation", "woods"},
        .help = "Sets the colour of the water, the ground textures, and the sun and sky, both in "
                "the editor and in exports. Add up to three more of these nodes to give some "
                "reaches different water.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters = lookParameters(),
        .evaluate = evaluateLook,
        .automaticValues = automaticLookValues};
    return type;
}

} // namespace thalweg
