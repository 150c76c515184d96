#include "setups/ripples_setup.h"

#include "base/angles.h"
#include "base/error.h"
#include "base/text.h"
#include "gis/plain_image.h"

namespace thalweg {
namespace {

WaveTexture textureOfFile(const Node& node) {
    const auto& files = node.get<Paths>("file");
    if (files.size() != 1) {
        throw Error("Node {} needs one file. Give it an image that tiles.", node.id);
    }
    std::vector<Raster> bands = readPlainImage(files.front(), WaveTexture::side);
    if (node.get<std::string>("source") == "heights") {
        return textureOfHeights(bands[bands.size() / 2]);
    }
    if (bands.size() == 1) {
        throw Error("{}: it is grey, so it is no normal map. Give it to a ripples node whose "
                    "source is heights.",
                    toText(files.front()));
    }
    // A normal leans away from the slope.
    for (Raster& band : bands) {
        std::ranges::transform(band.values, band.values.begin(), std::negate());
    }
    return textureOfSlopes(bands[0], bands[1]);
}

WaveTexture textureOf(const Node& node) {
    const auto number = [&](const char* name) {
        return node.get<double>(name);
    };
    const auto& source = node.get<std::string>("source");
    const auto seed = static_cast<int>(number("seed"));
    if (source == "spectrum") {
        return spectrumTexture(number("size"),
                               directionOfHeading(number("heading")) * number("wind"),
                               number("alignment"), seed);
    }
    constexpr int perlinCells = 10;
    return source == "perlin" ? perlinTexture(perlinCells, seed) : textureOfFile(node);
}

} // namespace

Ripples ripplesOf(const Node& node, ResultCache& cache) {
    const Key key = hashOf("wave texture", node.ownKey(), keyOfFiles(node));
    return {
        .key = key,
        .texture = [node, key, &cache] { return cache.make(key, [&] { return textureOf(node); }); },
        .size = node.get<double>("size"),
        .strength = node.get<double>("strength"),
        .fromSpeed = node.get<double>("from_speed")};
}

} // namespace thalweg
