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
                    "its reaches to another.",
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
         .help = "Gives the water its colour, clarity, foam and ripples. Automatic is an earlier "
                 "node's, or else clear.",
         .choices = presets},
        colourParameter("colour", "That of deep water. It tints the shallows too."),
        automaticParameter({"clarity", 0.0, "m", 0.02, 50, "How far one sees into the water."}),
        {"foam", 1.0, "", 0, 3, "Scales how much foam shows."},
        {"ripples", 1.0, "", 0, 3, "Scales how steep the ripples are."},
        reachesParameter("have this water, which flows on and mixes"),
        colourParameter("foam_colour", "That of thick foam."),
        {"caustics", 1.0, "", 0, 3, "Scales the moving light on the bed."},
        automaticParameter(
            {"sun_heading", 0.0, "°", 1, 360, "Where the sun stands, clockwise from north."}),
        automaticParameter({"sun_elevation", 0.0, "°", 1, 90, "How high it stands."}),
        {"sun_strength", 1.0, "", 0, 3, "Scales its light."},
        colourParameter("sun_colour", "That of its light."),
        colourParameter("sky_colour", "That of the sky overhead."),
        colourParameter("horizon_colour", "That of the low sky and of haze."),
        {"clouds", 1.0, "", 0, 2.5, "Scales how much of the sky they cover."},
        automaticParameter(
            {"visibility", 0.0, "m", 50, 100'000, "The distance at which haze hides two thirds."}),
        {"woods", 1.0, "", 0, 2, "Scales the trees, shrubs and tussocks. At 0 there are none."},
        {"ripple_texture", Paths(), "", 0, 0, "A normal map that tiles, with green up."},
        {"bed_texture", Paths(), "", 0, 0,
         "A picture that tiles, for all the bed under this water."}};
    for (const GroundLayer layer : shadedLayers) {
        parameters.push_back({textureParameterOf(layer), Paths(), "", 0, 0,
                              fmt::format("A picture that tiles, of {:g} m of such ground.",
                                          groundLayerMetres.at(static_cast<int>(layer)))});
    }
    parameters.push_back(
        {"texture_scale", 1.0, "", 0.1, 10, "Scales the size of all the ground's pictures."});
    return parameters;
}

} // namespace

const NodeType& lookNode() {
    static const NodeType type{
        .name = "look",
        .title = "Colour and light",
        .leading = {"preset", "colour", "clarity", "foam", "sun_heading", "sun_elevation", "woods"},
        .help = "The colour of the water, the textures of the ground, and "
                "the sun and sky, in the editor and in every engine. "
                "Add up to three more for the water of some reaches.",
        .inputs = {{"water", Water::kind}},
        .output = Water::kind,
        .parameters = lookParameters(),
        .evaluate = evaluateLook,
        .automaticValues = automaticLookValues};
    return type;
}

} // namespace thalweg
