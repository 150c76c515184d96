#include "writers/channels.h"

#include "base/dilation.h"
#include "base/easing.h"
#include "base/error.h"
#include "base/text.h"
#include "level/sediment.h"
#include "writers/noise_maps.h"

#include <map>

namespace thalweg {
namespace {

/// The host's distance field extends this far onto the land.
constexpr double distancePixels = 32;
constexpr double wetShoreMetres = 4;
constexpr double highestWaveMetres = 2;

struct Texel {
    Point place;
    double pixelSize = 0;
    Point velocity;
    double depth = 0;
    double distance = 0;
    double level = 0;
    double foam = 0;
    double turbulence = 0;
    double material = 0;
    double sediment = 0;
    std::array<double, 3> looks{};
    double crestHeight = 0;
    Point crestSlope;
    bool isNearWater = false;
};

enum class Scale { Share, Direction, Velocity, Speed, Depth, Distance, Level, Wave, Grade };

struct Channel {
    Scale scale;
    double (*value)(const Texel&);
    std::vector<std::string> maps = {}; ///< The maps that it needs beside those of the flow.
};

double wetnessOf(const Texel& at) {
    return smootherStep(1 + at.distance / std::min(wetShoreMetres, distancePixels * at.pixelSize));
}

double bedOf(const Texel& at) {
    return std::clamp(0.5 + at.distance / at.pixelSize, 0.0, 1.0);
}

/// Still water points east, which is neutral in Unity's current maps.
Point directionOf(const Texel& at) {
    return at.velocity == Point() ? Point{1, 0} : unit(at.velocity);
}

double uprightOf(const Texel& at) {
    return 1 / std::sqrt(1 + dot(at.crestSlope, at.crestSlope));
}

Channel normalChannel(double (*value)(const Texel&)) {
    return {Scale::Direction, value, {"crest_slope_east", "crest_slope_north"}};
}

const std::map<std::string, Channel> channelsByName{
    {"east",
     {Scale::Velocity,
      [](const Texel& at) {
          return at.velocity.x;
      }}},
    {"north",
     {Scale::Velocity,
      [](const Texel& at) {
          return at.velocity.y;
      }}},
    {"west",
     {Scale::Velocity,
      [](const Texel& at) {
          return -at.velocity.x;
      }}},
    {"south",
     {Scale::Velocity,
      [](const Texel& at) {
          return -at.velocity.y;
      }}},
    {"direction_east",
     {Scale::Direction,
      [](const Texel& at) {
          return directionOf(at).x;
      }}},
    {"direction_north",
     {Scale::Direction,
      [](const Texel& at) {
          return directionOf(at).y;
      }}},
    {"speed",
     {Scale::Speed,
      [](const Texel& at) {
          return norm(at.velocity);
      }}},
    {"depth",
     {Scale::Depth,
      [](const Texel& at) {
          return at.depth;
      }}},
    {"distance", {Scale::Distance, [](const Texel& at) { return at.distance; }, {"distance"}}},
    {"level", {Scale::Level, [](const Texel& at) { return at.level; }, {"surface"}}},
    {"foam", {Scale::Share, [](const Texel& at) { return at.foam; }, {"foam"}}},
    {"turbulence", {Scale::Speed, [](const Texel& at) { return at.turbulence; }, {"turbulence"}}},
    {"material", {Scale::Grade, [](const Texel& at) { return at.material; }, {"material"}}},
    {"sediment", {Scale::Share, [](const Texel& at) { return at.sediment; }, {"sediment"}}},
    {"look_2", {Scale::Share, [](const Texel& at) { return at.looks[0]; }, {"look_2"}}},
    {"look_3", {Scale::Share, [](const Texel& at) { return at.looks[1]; }, {"look_3"}}},
    {"look_4", {Scale::Share, [](const Texel& at) { return at.looks[2]; }, {"look_4"}}},
    {"crest_height",
     {Scale::Wave, [](const Texel& at) { return at.crestHeight; }, {"crest_height"}}},
    {"normal_east",
     normalChannel([](const Texel& at) { return -at.crestSlope.x * uprightOf(at); })},
    {"normal_north",
     normalChannel([](const Texel& at) { return -at.crestSlope.y * uprightOf(at); })},
    {"normal_south",
     normalChannel([](const Texel& at) { return at.crestSlope.y * uprightOf(at); })},
    {"normal_up", normalChannel(uprightOf)},
    {"mask",
     {Scale::Share,
      [](const Texel& at) {
          return at.depth > 0 ? 1.0 : 0.0;
      }}},
    {"phase",
     {Scale::Share,
      [](const Texel& at) {
          return at.isNearWater ? phaseAt(at.place) : 0;
      }}},
    {"wetness", {Scale::Share, wetnessOf, {"distance"}}},
    {"bed", {Scale::Share, bedOf, {"distance"}}},
    {"zero",
     {Scale::Share,
      [](const Texel&) {
          return 0.0;
      }}},
    {"one", {Scale::Share, [](const Texel&) {
                 return 1.0;
             }}}};

/// The maps are in the order that `mapsFor` gives.
enum Map : std::size_t { East, North, Depth, FirstOptional };

/// For each optional map that has been read, where it goes in a texel.
std::vector<double*> placesIn(Texel& texel, std::span<const std::string> names) {
    const std::map<std::string, double*> all{{"distance", &texel.distance},
                                             {"surface", &texel.level},
                                             {"foam", &texel.foam},
                                             {"turbulence", &texel.turbulence},
                                             {"material", &texel.material},
                                             {"sediment", &texel.sediment},
                                             {"look_2", texel.looks.data()},
                                             {"look_3", &texel.looks[1]},
                                             {"look_4", &texel.looks[2]},
                                             {"crest_height", &texel.crestHeight},
                                             {"crest_slope_east", &texel.crestSlope.x},
                                             {"crest_slope_north", &texel.crestSlope.y}};
    std::vector<double*> places;
    for (const std::string& name : names.subspan(FirstOptional)) {
        places.push_back(all.at(name));
    }
    return places;
}

/// These maps have values of their own on land.
bool coversLand(const std::string& map) {
    return map == "distance" || map == "material" || map == "sediment";
}

void spreadOntoLand(std::vector<Raster>& maps, std::span<const std::string> names, int pixels) {
    std::vector<Raster*> spreading{&maps[East], &maps[North]};
    for (std::size_t map = FirstOptional; map < maps.size(); ++map) {
        if (!coversLand(names[map])) {
            spreading.push_back(&maps[map]);
        }
    }
    for (Raster* map : spreading) {
        std::ranges::transform(
            map->values, maps[Depth].values, map->values.begin(),
            [](float value, float depth) { return depth > 0 ? value : noValue; });
    }
    dilate(spreading, pixels);
}

} // namespace

Channels parseChannels(const std::string& text) {
    const Channels channels = splitAtCommas(text);
    const auto isKnown = [](const std::string& name) {
        return channelsByName.contains(name);
    };
    if (channels.empty() || channels.size() > 4 || !std::ranges::all_of(channels, isKnown)) {
        Channels known;
        for (const auto& entry : channelsByName) {
            known.push_back(entry.first);
        }
        throw UsageError(
            "channels cannot be \"{}\". It takes one to four of {}, with commas between.",
            printable(text), joined(known));
    }
    return channels;
}

ChannelReader::ChannelReader(const ExportJob& job)
    : job_(job),
      bleed_(static_cast<int>(job.setting("bleed"))),
      dryLevel_(static_cast<float>(heightRangeOf(job, job.levelRange())[0])) {}

std::vector<std::string> ChannelReader::mapsFor(const Channels& channels) const {
    std::vector<std::string> names{"east", "north", "depth"};
    for (const std::string& channel : channels) {
        std::ranges::copy_if(
            channelsByName.at(channel).maps, std::back_inserter(names),
            [&](const std::string& map) { return std::ranges::count(names, map) == 0; });
    }
    return names;
}

Key ChannelReader::keyOf(const Channels& channels, const ExportArea& area) const {
    const bool hasLevel = std::ranges::count(channels, "level") > 0;
    return hashOf(joined(channels), bleed_, hasLevel ? dryLevel_ : 0.0F,
                  job_.keyOf(mapsFor(channels), {area.grid, area.pixels.grown(bleed_)}));
}

std::vector<Raster> ChannelReader::read(const Channels& channels, const ExportArea& area) const {
    const std::vector<std::string> names = mapsFor(channels);
    std::vector<Raster> maps = job_.maps(names, {area.grid, area.pixels.grown(bleed_)});
    spreadOntoLand(maps, names, bleed_);
    const bool readsLand = std::ranges::any_of(names, coversLand);
    const Window window = area.grid.window(area.pixels);
    const double farthest = distancePixels * window.pixelSize;
    const Texel land{.pixelSize = window.pixelSize, .distance = -farthest, .level = dryLevel_};
    std::vector<const Channel*> wanted;
    std::vector<Raster> rasters;
    rasters.reserve(channels.size());
    for (const std::string& name : channels) {
        const Channel* channel = wanted.emplace_back(&channelsByName.at(name));
        rasters.emplace_back(window.columns, window.rows, static_cast<float>(channel->value(land)));
    }
    Texel texel;
    const std::vector<double*> places = placesIn(texel, names);
    for (int row = 0; row < window.rows; ++row) {
        const float* easts = &maps[East].at(bleed_, row + bleed_);
        for (int column = 0, columns = window.columns; column < columns; ++column) {
            if (std::isnan(easts[column]) && !readsLand) {
                continue;
            }
            const auto at = [&](std::size_t map) {
                return maps[map].at(column + bleed_, row + bleed_);
            };
            texel = land;
            texel.isNearWater = !std::isnan(at(East));
            if (texel.isNearWater) {
                texel.place = window.toMap(column, row);
                texel.velocity = {at(East), at(North)};
                texel.depth = at(Depth);
            }
            for (std::size_t map = 0; map < places.size(); ++map) {
                *places[map] =
                    std::isnan(at(FirstOptional + map)) ? *places[map] : at(FirstOptional + map);
            }
            for (std::size_t index = 0; index < wanted.size(); ++index) {
                rasters[index].at(column, row) = static_cast<float>(wanted[index]->value(texel));
            }
        }
    }
    return rasters;
}

Range heightRangeOf(const ExportJob& job, Range heights) {
    if (const std::vector<double> given = job.numbers("height_range"); !given.empty()) {
        if (given[1] <= given[0]) {
            throw UsageError("height_range takes the lower height first.");
        }
        return {given[0], given[1]};
    }
    const double step =
        std::pow(10, std::floor(std::log10(std::max(heights[1] - heights[0], 1.0))));
    return {step * std::floor(heights[0] / step - 0.05),
            step * std::ceil(heights[1] / step + 0.05)};
}

Range rangeOf(ExportJob& job, const std::string& channel, double pixelSize, double headroom) {
    switch (channelsByName.at(channel).scale) {
    case Scale::Direction:
        return {-1, 1};
    case Scale::Velocity:
        return {-headroom * job.maxSpeed(), headroom * job.maxSpeed()};
    case Scale::Speed:
        return {0, headroom * job.maxSpeed()};
    case Scale::Depth:
        return {0, job.maxDepth()};
    case Scale::Distance:
        return {-distancePixels * pixelSize, distancePixels * pixelSize};
    case Scale::Wave:
        return {-highestWaveMetres, highestWaveMetres};
    case Scale::Grade:
        return {0, rockGrade};
    case Scale::Level:
        return heightRangeOf(job, job.levelRange());
    default:
        return {0, 1};
    }
}

bool normalise(const Channels& channels, const std::vector<Range>& ranges,
               std::vector<Raster>& rasters) {
    std::vector<std::size_t> velocity;
    for (std::size_t index = 0; index < channels.size(); ++index) {
        if (channelsByName.at(channels[index]).scale == Scale::Velocity && velocity.size() < 2) {
            velocity.push_back(index);
        }
    }
    bool isClipped = false;
    for (std::size_t pixel = 0; velocity.size() == 2 && pixel < rasters[0].values.size(); ++pixel) {
        float& first = rasters[velocity[0]].values[pixel];
        float& second = rasters[velocity[1]].values[pixel];
        const double top = ranges[velocity[0]][1];
        if (const Point flow{first, second}; dot(flow, flow) > top * top) {
            first *= static_cast<float>(top / norm(flow));
            second *= static_cast<float>(top / norm(flow));
            isClipped = true;
        }
    }
    for (std::size_t index = 0; index < channels.size(); ++index) {
        const auto [low, high] = ranges[index];
        const Scale scale = channelsByName.at(channels[index]).scale;
        const bool mayClip = scale == Scale::Distance || scale == Scale::Wave;
        // Most pixels are land, and like the one before.
        float last = noValue;
        float scaled = noValue;
        for (float& value : rasters[index].values) {
            if (value != last) {
                last = value;
                scaled = static_cast<float>((value - low) / (high - low));
                isClipped = isClipped || (!mayClip && (scaled < -1e-6 || scaled > 1 + 1e-6));
            }
            value = scaled;
        }
    }
    return isClipped;
}

} // namespace thalweg
