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
        .help = "This much water leaves the downstream end of the reach. A value that you enter is "
                "pinned, and the rivers downstream adjust to it."};
    return parameter;
}

const Parameter& shareParameter() {
    static const Parameter parameter{.name = "share",
                                     .defaultValue = 0.0,
                                     .unit = "%",
                                     .least = 1,
                                     .greatest = 99,
                                     .help = "This branch takes this percentage of the water at "
                                             "the fork upstream. A value that you enter is pinned.",
                                     .label = "Share of fork"};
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
            .help = "The crest stands this far above the bed on its downstream side. Leave it "
                    "empty to use the drop in the terrain there.",
            .zeroMeans = "from the terrain"};
}

} // namespace thalweg
