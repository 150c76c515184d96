#include "tools/reach_parameters.h"

#include "network/river_network.h"

namespace thalweg {

const Parameter& dischargeParameter() {
    static const Parameter parameter{
        .name = "discharge",
        .defaultValue = 0.0,
        .unit = "m³/s",
        .least = 0.001,
        .greatest = greatestDischarge,
        .help = "At the downstream end. Setting it pins it, and everything downstream follows."};
    return parameter;
}

const Parameter& shareParameter() {
    static const Parameter parameter{
        .name = "share",
        .defaultValue = 0.0,
        .unit = "%",
        .least = 1,
        .greatest = 99,
        .help = "Of the water that reaches the fork above. Setting it pins it."};
    return parameter;
}

Parameter widthParameter(std::string help, std::string zeroMeans) {
    return {.name = "width",
            .defaultValue = 0.0,
            .unit = "m",
            .least = 0.1,
            .greatest = greatestWidthMetres,
            .help = std::move(help),
            .zeroMeans = std::move(zeroMeans)};
}

Parameter depthParameter(std::string help, std::string zeroMeans) {
    return {.name = "depth",
            .defaultValue = 0.0,
            .unit = "m",
            .least = 0.01,
            .greatest = greatestDepthMetres,
            .help = std::move(help),
            .zeroMeans = std::move(zeroMeans)};
}

Parameter structureHeightParameter() {
    return {.name = "height",
            .defaultValue = 0.0,
            .unit = "m",
            .least = leastStructureMetres,
            .greatest = greatestStructureMetres,
            .help = "Of the crest, above the bed below it. Left empty, it has the fall that the "
                    "terrain shows there.",
            .zeroMeans = "from the terrain"};
}

} // namespace thalweg
