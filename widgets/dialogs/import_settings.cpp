#include "dialogs/import_settings.h"

#include "base/error.h"
#include "gis/longitudes.h"
#include "nodes/node_types.h"

namespace thalweg {
namespace {

Numbers numbersOf(const Polyline& points) {
    Numbers numbers;
    for (const Point point : points) {
        numbers.insert(numbers.end(), {point.x, point.y});
    }
    return numbers;
}

Polyline pointsOf(const ParameterValue& value) {
    const auto& numbers = std::get<Numbers>(value);
    if (numbers.size() % 2 != 0) {
        throw Error("Give a longitude and a latitude for each place.");
    }
    Polyline points;
    for (std::size_t index = 0; index < numbers.size(); index += 2) {
        points.push_back({numbers[index], numbers[index + 1]});
    }
    return points;
}

Parameter degrees(std::string name, std::string help, std::size_t count = 0) {
    return {.name = std::move(name),
            .defaultValue = Numbers(),
            .unit = count > 0 ? "W, S, E, N" : "lon, lat",
            .least = -180,
            .greatest = 180,
            .help = std::move(help),
            .count = count};
}

ImportSetting crsSetting() {
    return {{.name = "CRS",
             .defaultValue = "",
             .help = "This coordinate system overrides the one in the files. Enter a code such as "
                     "EPSG:32632, WKT, or none for a made-up world in metres."},
            [](const ImportOptions& options) -> std::string {
                if (!options.crs) {
                    return {};
                }
                return options.crs->isNone() ? "none" : options.crs->text();
            },
            [](ImportOptions& options, const ParameterValue& value) {
                const auto& text = std::get<std::string>(value);
                options.crs = text.empty() ? std::nullopt : std::optional(Crs::parse(text));
                options.overridesCrs = !text.empty();
            }};
}

ImportSetting directionSetting() {
    return {{.name = "direction",
             .defaultValue = "automatic",
             .help = "Water can flow the way the lines were drawn, or the opposite way. Automatic "
                     "decides from the terrain and the shape of the network.",
             .choices = {"automatic", "as drawn", "reversed"}},
            [](const ImportOptions& options) {
                const char* fixed = options.reverseLines ? "reversed" : "as drawn";
                return options.direction == Direction::Auto ? "automatic" : fixed;
            },
            [](ImportOptions& options, const ParameterValue& value) {
                const auto& choice = std::get<std::string>(value);
                options.direction = choice == "automatic" ? Direction::Auto : Direction::AsDrawn;
                options.reverseLines = choice == "reversed";
            }};
}

ImportSetting decimalMarkSetting() {
    return {{.name = "decimal_mark",
             .defaultValue = "automatic",
             .help = "Numbers that are stored as text use this mark before their decimals.",
             .choices = {"automatic", "point", "comma"}},
            [](const ImportOptions& options) {
                const char* mark = options.decimalMark == ',' ? "comma" : "point";
                return options.decimalMark ? mark : "automatic";
            },
            [](ImportOptions& options, const ParameterValue& value) {
                const auto& choice = std::get<std::string>(value);
                const char mark = choice == "comma" ? ',' : '.';
                options.decimalMark = choice == "automatic" ? std::nullopt : std::optional(mark);
            }};
}

ImportSetting gapSetting() {
    return {{.name = "close_gaps",
             .defaultValue = 0.0,
             .unit = "m",
             .least = 0.001,
             .greatest = 1000,
             .help = "A line that ends this close to another river is joined to it.",
             .zeroMeans = "automatic"},
            [](const ImportOptions& options) { return options.gapTolerance.value_or(0); },
            [](ImportOptions& options, const ParameterValue& value) {
                const double metres = std::get<double>(value);
                options.gapTolerance = metres > 0 ? std::optional(metres) : std::nullopt;
            }};
}

ImportSetting clipSetting() {
    return {
        degrees("region",
                "Only rivers within these bounds are imported: west, south, east and north, in "
                "degrees. Leave it empty to import everything.",
                4),
        [](const ImportOptions& options) {
            return options.clip
                       ? numbersOf({options.clip->low, options.clip->high.x > 180
                                                           ? nearLongitude(options.clip->high, 0)
                                                           : options.clip->high})
                       : Numbers();
        },
        [](ImportOptions& options, const ParameterValue& value) {
            const Polyline corners = pointsOf(value);
            options.clip = corners.empty() ? std::nullopt : regionBetween(corners[0], corners[1]);
            if (!corners.empty() && !options.clip) {
                throw Error("Give the region as west, south, east and north, in that order.");
            }
        }};
}

ImportSetting placesSetting(std::string name, Polyline ImportOptions::* places) {
    return {degrees(std::move(name),
                    "These points say where water enters (inlets) or leaves (outlets) a water area "
                    "that has no centre line. Give a longitude and a latitude for each."),
            [=](const ImportOptions& options) { return numbersOf(options.*places); },
            [=](ImportOptions& options, const ParameterValue& value) {
                options.*places = pointsOf(value);
            }};
}

ImportSetting heightUnitSetting() {
    static const std::map<std::string, double> units{{"as in the file", 0},
                                                     {"m", 1},
                                                     {"ft", 0.3048},
                                                     {"US survey ft", 1200.0 / 3937},
                                                     {"cm", 0.01}};
    return {{.name = "height_unit",
             .defaultValue = "as in the file",
             .help = "The heights in the terrain file are read in this unit.",
             .choices = {"as in the file", "m", "ft", "US survey ft", "cm"}},
            [](const ImportOptions& options) {
                const auto found = std::ranges::find(units, options.dem.heightUnit,
                                                     [](const auto& unit) { return unit.second; });
                return found == units.end() ? std::string() : found->first;
            },
            [](ImportOptions& options, const ParameterValue& value) {
                options.dem.heightUnit = units.at(std::get<std::string>(value));
            }};
}

ImportSetting demSetting(const std::string& name, double DemSettings::* number) {
    return {terrainNode().parameter(name),
            [=](const ImportOptions& options) { return options.dem.*number; },
            [=](ImportOptions& options, const ParameterValue& value) {
                options.dem.*number = std::get<double>(value);
            }};
}

ImportSetting heightEncodingSetting() {
    Parameter parameter = terrainNode().parameter("encoding");
    parameter.name = "height_encoding";
    return {parameter, [](const ImportOptions& options) { return nameOf(options.dem.encoding); },
            [](ImportOptions& options, const ParameterValue& value) {
                options.dem.encoding = heightEncodingNamed(std::get<std::string>(value));
            }};
}

ImportSetting bedSetting() {
    return {
        riversNode().parameter("bed"),
        [](const ImportOptions& options) { return options.bed.empty() ? "carved" : options.bed; },
        [](ImportOptions& options, const ParameterValue& value) {
            options.bed = std::get<std::string>(value);
        }};
}

ImportSetting codePageSetting() {
    return {{.name = "code_page",
             .defaultValue = "",
             .help = "Names are read in this text encoding, such as CP1251, if the file does not "
                     "declare one. Set it if names look garbled."},
            [](const ImportOptions& options) { return options.codePage; },
            [](ImportOptions& options, const ParameterValue& value) {
                options.codePage = std::get<std::string>(value);
            }};
}

} // namespace

const std::vector<ImportSetting>& riverSettings() {
    static const std::vector settings{crsSetting(),
                                      directionSetting(),
                                      gapSetting(),
                                      decimalMarkSetting(),
                                      codePageSetting(),
                                      clipSetting(),
                                      placesSetting("inlets", &ImportOptions::inlets),
                                      placesSetting("outlets", &ImportOptions::outlets)};
    return settings;
}

const std::vector<ImportSetting>& terrainSettings() {
    static const std::vector settings{
        bedSetting(), heightUnitSetting(), demSetting("size", &DemSettings::size),
        demSetting("height_range", &DemSettings::heightRange), heightEncodingSetting()};
    return settings;
}

const std::vector<ImportSetting>& meshSettings() {
    static const std::vector<ImportSetting> settings{
        {terrainNode().parameter("mesh_axes"),
         [](const ImportOptions& options) { return options.meshFrame.axes; },
         [](ImportOptions& options, const ParameterValue& value) {
             options.meshFrame.axes = std::get<std::string>(value);
         }}};
    return settings;
}

} // namespace thalweg
